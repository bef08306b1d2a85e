import { marksIn, without } from './marks';
import { ALWAYS_SEEN, valuesAt } from './oracle';

const MOVES = ['submit', 'approve', 'reopen'];

/** Checks what each command of a device did, as it is committed. */
export function watchCommits(run) {
  run.world.server.on('commit', (commit) => {
    for (const { verdict } of commit.verdicts) {
      const { command, device } = run.log.sent.get(verdict.command);
      run.count(verdict.state);
      const change = verdict.state === 'applied' && changeBy(run, commit, command);
      if (!change?.before) continue;
      const seen = run.diary.seenBy(device.username);
      if (command.kind === 'delete' || MOVES.includes(command.action)) checkSeen(run, change, seen);
      if (command.kind !== 'delete') checkNothingOverwritten(run, change, seen);
    }
    for (const { entry, settledBy } of commit.inbox) {
      if (!settledBy) run.count('clashes', entry.clashes.length);
    }
    for (const { after } of commit.documents) checkCount(run, after, commit);
  });
}

function changeBy({ world: { server } }, commit, { id, document, deviceTime }) {
  const [receipt] = server.rows('SELECT seq FROM receipts WHERE id = ?', id);
  if (!receipt) return undefined;
  const isOwn = ({ after }) =>
    after.document.id === document &&
    after.seq < receipt.seq &&
    server.history(document)[after.document.version - 1].deviceTime === deviceTime;
  return commit.documents.findLast(isOwn);
}

function alwaysSeenIn({ document }) {
  return marksIn(valuesAt(ALWAYS_SEEN, document.fields));
}

function checkSeen(run, { before }, seen) {
  const unseen = without(alwaysSeenIn(before), seen);
  run.demand('G9', unseen.length === 0, `${before.document.id} was moved with ${unseen} unseen`);
}

function checkNothingOverwritten(run, { before, after }, seen) {
  const lost = without(alwaysSeenIn(before), alwaysSeenIn(after), seen);
  run.demand('G8', lost.length === 0, `${lost} was overwritten by someone who never saw it`);
}

function checkCount(run, { document: { id, type, fields }, deleted }, commit) {
  const last = commit.documents.findLast(({ after }) => after.document.id === id).after.document;
  if (type !== 'job' || deleted || last.fields !== fields) return;
  const expected = run.log.talliesOf(id).length;
  run.demand(
    'G2',
    fields.count === expected,
    `${id} counts ${fields.count} for ${expected} commands`,
  );
}
