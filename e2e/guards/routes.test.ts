import { expect, test } from 'vitest';
import { findSetting } from '../../server/store/settings';
import { pathOf } from '../../server/testing/client';
import { laidOpen, mark, MARKS, marksFor, marksIn, ROLES, STRANGERS } from './testing/marks';
import { addressOf, requestsIn, routeTable } from './testing/routes';
import { ask, openScene } from './testing/scene';

test('every route has a row', async () => {
  const scene = await openScene();
  const { paths } = await scene.server.anonymous.call('GET', '/openapi.json');
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace('/api', '')}`),
  );
  expect(Object.values(routeTable(scene)).flatMap(Object.keys).sort()).toEqual(routes.sort());
});

function turnedAwayWith(role, access) {
  if (access === 'anyone') return undefined;
  if (STRANGERS.includes(role) || (role === 'visitor' && access !== 'visitors')) return 401;
  return access === 'admins' && role !== 'admin' ? 403 : undefined;
}

test.each(ROLES)('G6: all routes together show %s just what that role may see', async (role) => {
  const scene = await openScene();
  const seen = new Set();
  for (const { access, route, method, values } of requestsIn(routeTable(scene))) {
    const { status, headers, bytes } = await ask(
      scene.as(role),
      method,
      addressOf(route, values),
      values.body,
    );
    const marks = marksIn([...headers].join() + (await laidOpen(bytes)));
    const leaked = marks.filter((name) => !MARKS[name].includes(role));
    expect.soft(leaked, route).toEqual([]);
    for (const name of marks) seen.add(name);

    const refusal = turnedAwayWith(role, access);
    if (refusal) expect.soft(status, route).toBe(refusal);
    else if (access !== 'anyone') expect.soft([401, 500], route).not.toContain(status);
  }
  // One's own inbox comes only by sync.
  const due = marksFor(role).filter((name) => name !== 'entry' || role !== 'owner');
  expect([...seen].sort()).toEqual(due.sort());
});

test('the marks that nobody may see are there to be found', async () => {
  const { server, peer } = await openScene();
  const { committer, database, vault } = server.core;
  const sealed = [...committer.config.secrets.values()].map((it) => it.sealed);
  const opened = [...sealed, await findSetting(database.reader, 'mail')].map((it) =>
    vault.open(it),
  );
  expect(marksIn(JSON.stringify(opened))).toEqual(['secret', 'connectionUrl', 'mailPassword']);
  expect(marksIn(JSON.stringify(peer.heard))).toEqual(['secret']);
  const onDisk = marksIn(await server.disk());
  expect(onDisk.filter((name) => MARKS[name].length === 0)).toEqual(['passwordHash']);
});

test.each(['pdf', 'docx', 'xlsx'])('a mark is found inside a %s', async (format) => {
  const { as, job } = await openScene();
  const { bytes } = await ask(
    as('supervisor'),
    'GET',
    `${pathOf(job)}/reports/default?format=${format}`,
  );
  expect(marksIn(await laidOpen(bytes))).toEqual(
    expect.arrayContaining(['margin', 'column', 'offer']),
  );
});

/** Each asks one thing with a right guess and with a wrong one, of a value with that mark. */
function questions({ job, safe, contract }) {
  const list = (query) => ['GET', `/documents/job?count=true&${new URLSearchParams(query)}`];
  const margin = (isRight) => (isRight ? mark('margin') : 'wrong');
  const filter = (isRight) => `margin = "${margin(isRight)}"`;
  const safeId = (isRight) => (isRight ? safe.id : crypto.randomUUID());
  return [
    ['margin', (it) => list({ filter: filter(it) })],
    ['margin', (it) => list({ filter: `NOT (${filter(it)})` })],
    ['margin', (it) => list({ filter: `echo = "${margin(it)}!"` })],
    ['margin', (it) => list({ filter: `margin ${it ? '>' : '<'} "m"` })],
    ['margin', (it) => list({ search: margin(it) })],
    ['margin', (it) => list({ sort: it ? 'margin' : '-margin' })],
    ['notes', (it) => list({ search: it ? mark('notes') : 'wrong' })],
    ['margin', (it) => ['POST', '/export/job', { filter: filter(it) }]],
    ['margin', (it) => ['POST', '/export/job', { sort: it ? 'margin' : '-margin' }]],
    ['margin', (it) => ['POST', '/bulk/job/stumbleAll', { filter: filter(it) }]],
    [
      'margin',
      (it) => ['PATCH', pathOf(job), { fields: { margin: margin(it) }, base: { margin: 'Old' } }],
    ],
    [
      'margin',
      (it) => [
        'POST',
        '/receive/job?key=margin',
        { action: 'update', item: { margin: margin(it) }, previous: {} },
      ],
    ],
    ['margin', (it) => ['POST', '/import/job?key=margin', `margin\n${margin(it)}\n`]],
    ['contract', (it) => ['GET', `/files/${it ? contract.hash : '0'.repeat(64)}/state`]],
    ['safe', (it) => ['GET', `/documents/safe/${safeId(it)}/history`]],
    ['safe', (it) => ['POST', `/documents/safe/${safeId(it)}/comments`, { text: '' }]],
    ['safe', (it) => ['POST', '/documents/job', { fields: { safe: safeId(it) } }]],
    ['safe', (it) => ['GET', `/documents/safe?count=true&search=${it ? mark('safe') : 'wrong'}`]],
  ];
}

test.each(['outsider', 'viewer', 'owner', 'supervisor', 'admin'])(
  'G6: a filter, sort, count or error tells %s a right guess only of what they may see',
  async (role) => {
    const scene = await openScene();
    for (const [name, question] of questions(scene)) {
      const answers = new Set();
      for (const isRight of [true, false]) {
        const { status, bytes } = await ask(scene.as(role), ...question(isRight));
        answers.add(`${status} ${bytes}`);
      }
      const what = `${question(true).slice(0, 2)} ${[...answers]}`;
      expect.soft(answers.size === 2, what).toBe(MARKS[name].includes(role));
    }
  },
);
