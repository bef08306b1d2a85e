import { isDeepStrictEqual } from 'node:util';

/** Holds once the queue is idle with nothing held. */
export function checkQueue(run) {
  const { server } = run.world;
  const left = server.rows("SELECT name, state, error FROM runs WHERE state <> 'completed'");
  run.demand('G10', left.length === 0, `these did not complete: ${JSON.stringify(left)}`);

  const records = server
    .rows("SELECT fields FROM documents WHERE type = 'record' ORDER BY seq")
    .map(({ fields }) => JSON.parse(fields));
  const commands = server
    .rows('SELECT id, answer FROM receipts')
    .map(({ id, answer }) => ({ ...run.log.sent.get(id).command, ...JSON.parse(answer) }));
  for (const { id } of server.rows("SELECT id FROM documents WHERE type = 'job'")) {
    const own = commands.filter(({ document }) => document === id);
    checkJob(
      run,
      id,
      records.filter(({ job }) => job === id),
      own,
    );
  }

  const total = (kind) => records.filter((record) => record.kind === kind).length;
  const done = server
    .rows("SELECT progress FROM runs WHERE name = 'job.sweep'")
    .reduce((sum, { progress }) => sum + (JSON.parse(progress)?.done ?? 0), 0);
  run.demand('G10', total('swept') === done, `${total('swept')} were swept, not ${done}`);
  for (const kind of ['change', 'tallied', 'botched', 'swept']) run.counts[kind] = total(kind);
  run.counts.comments = commands.filter(isAppliedComment).length;
}

function isAppliedComment({ kind, state }) {
  return kind === 'comment' && state === 'applied';
}

function checkJob(run, id, records, commands) {
  const { server } = run.world;
  const demand = (what, found, due, guarantee = 'G10') =>
    run.demand(guarantee, isDeepStrictEqual(found, due), `${id} has ${what} ${found}, not ${due}`);
  const recorded = (kind) => records.filter((record) => record.kind === kind);
  const versionsIn = (list) => list.map(({ version }) => version);
  const changes = server.history(id).filter(({ cause }) => !cause?.startsWith('Publishing'));
  demand('triggers for', versionsIn(recorded('change')), versionsIn(changes));

  // A botch emits both events and is then rolled back, which only the immediate one survives.
  const ended = (action, state) =>
    commands.filter((it) => it.action === action && it.state === state).length;
  demand('delayed events', recorded('tallied').length, ended('tally', 'applied'));
  demand('immediate events', recorded('botched').length, ended('botch', 'failed'));

  const { fields, comments = [] } = server.document(id) ?? {};
  if (!fields) return;
  demand('stamps', fields.stamps, ended('tally', 'applied') + recorded('swept').length);
  const posted = commands.filter(isAppliedComment).map(({ comment }) => comment);
  demand('comments', comments.map(({ text }) => text).sort(), posted.sort(), 'G2');
}
