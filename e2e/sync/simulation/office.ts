import { appFile, REVISIONS, USERS } from './app';
import { someEdit } from './typing';

const WORKERS = ['ann', 'bob', 'max'];

function some({ dice, world }, type) {
  return dice.pick(world.server.documents('type = ?', type));
}

/** Not awaited, so that it lands in the same commits as the work of devices. */
function request(run, command) {
  run.world.server.run('admin', command).catch((error) => run.world.errors.push(error));
}

function edit(run) {
  const document = some(run, run.dice.pick(['job', 'job', 'job', 'job', 'site', 'memo']));
  if (!document) return;
  const paths = [...run.world.server.core.committer.config.app.types.get(document.type).paths];
  const names = paths.map(([path]) => path);
  const fields = someEdit(run, 'admin', document.id, document.fields, names);
  request(run, { kind: 'edit', document: document.id, fields });
}

function rearrange(run) {
  const { dice } = run;
  const [type, fields] = dice.pick([
    ['job', { worker: dice.pick(WORKERS) }],
    ['job', { site: some(run, 'site').id }],
    ['job', { priority: dice.below(3) }],
    ['job', { locked: dice.chance(0.5) }],
    ['site', { manager: dice.pick(WORKERS) }],
  ]);
  const document = some(run, type)?.id;
  if (document) request(run, { kind: 'edit', document, fields });
}

function act(run) {
  const job = some(run, 'job');
  const action = { draft: 'submit', submitted: 'approve' }[job?.status] ?? 'reopen';
  if (job) request(run, { kind: 'act', document: job.id, action });
}

function remove(run) {
  const document = some(run, run.dice.pick(['job', 'memo', 'memo']))?.id;
  if (document) request(run, { kind: 'delete', document });
}

function create(run, type = run.dice.pick(['job', 'memo'])) {
  const document = run.newId();
  const marked = (...paths) =>
    Object.fromEntries(paths.map((path) => [path, run.marks.mint(document, path, 'admin')]));
  const fields = {
    site: () => ({ ...marked('name', 'rate'), manager: run.dice.pick(WORKERS) }),
    memo: () => marked('title'),
    job: () => ({
      ...marked('title', 'notes', 'cost', 'review', 'hint'),
      worker: run.dice.pick(WORKERS),
      site: some(run, 'site').id,
    }),
  }[type]();
  return run.world.server.run('admin', { kind: 'create', type, document, fields });
}

async function regroup(run) {
  const username = run.dice.pick(Object.keys(USERS));
  const usual = USERS[username];
  const groups = run.dice.pick([usual, usual, usual, [], ['workers', 'office']]);
  await run.reconfigure(() => run.world.server.setUser(username, { groups }));
}

async function publish(run) {
  const name = run.dice.pick(REVISIONS);
  await run.reconfigure(() => {
    run.revisions[name] = !run.revisions[name];
    return run.world.server.publish(appFile(run.revisions));
  });
}

export async function seedDocuments(run) {
  await run.world.server.create('record', 'ear', { kind: 'ear' });
  for (const [type, count] of Object.entries({ site: 2, job: 5, memo: 4 })) {
    for (let made = 0; made < count; made += 1) await create(run, type);
  }
}

export const OFFICE_STEPS = [
  [10, edit],
  [4, rearrange],
  [2, act],
  [1, remove],
  [1, create],
  [1, regroup],
  [2, publish],
];
