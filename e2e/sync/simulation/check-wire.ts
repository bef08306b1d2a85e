import { isDeepStrictEqual } from 'node:util';
import { frameIn } from '../testing/wire';
import { marksIn, without } from './marks';
import { valuesAt } from './oracle';

/** Checks every byte that the server sends, at the moment of sending. */
export function watchWire(run) {
  const verdicts = new Map();
  run.world.network.on('down', (bytes, { device }) => {
    const frame = frameIn(bytes) ?? {};
    checkOnDisk(run, frame);
    checkMasked(run, device.username, frame);
    const leaked = without(marksIn(bytes), run.log.knowableBy(device.username));
    run.demand('G6', leaked.length === 0, `${device.username} was sent ${leaked}`);

    for (const verdict of frame.verdicts ?? []) {
      const first = verdicts.get(verdict.command) ?? verdict;
      verdicts.set(verdict.command, first);
      run.demand('G2', isDeepStrictEqual(verdict, first), 'a resend got another verdict');
    }
    run.count('deltas', frame.deltas?.length ?? 0);
    run.count('removals', frame.removed?.length ?? 0);
  });
}

function checkOnDisk(run, frame) {
  const demand = (what, table, where, ...values) => {
    const rows = run.world.server.rows(`SELECT 1 FROM ${table} WHERE ${where}`, ...values);
    run.demand('G3', rows.length > 0, `${what} was sent before it was on disk`);
  };
  const heads = (frame.deltas ?? []).map(({ head }) => head);
  for (const { id, version } of [...heads, ...(frame.wholes ?? []).map((it) => it.document)]) {
    demand(id, 'history', 'document = ? AND version = ?', id, version);
  }
  for (const { command } of frame.verdicts ?? []) {
    demand('a verdict', 'receipts', 'id = ?', command);
  }
  for (const { id } of frame.inbox ?? []) demand('an entry', 'inbox', 'id = ?', id);
  demand('a cursor', 'head', 'seq >= ?', frame.through ?? frame.cursor?.personal ?? 0);
}

/** A document holds only what its reader sees at the frame's point, whatever they saw before. */
function checkMasked(run, username, { wholes = [], deltas = [], through, cursor }) {
  const oracles = run.log.oracles(through ?? cursor?.personal);
  const check = ({ id, version }, sent) => {
    const document = run.log.version(id, version);
    const paths = oracles.flatMap((oracle) => oracle.paths(username, document) ?? []);
    const leaked = without(sent, marksIn(valuesAt(paths, document.fields)));
    run.demand('G6', paths.length > 0, `${username} was sent ${id}`);
    run.demand('G6', leaked.length === 0, `${username} was sent ${leaked} in ${id}`);
  };
  for (const { document, state } of wholes) {
    check(document, [...marksIn(document), ...marksIn(state)]);
  }
  for (const { head, update } of deltas) check(head, marksIn(update));
}
