import { isCutOff } from './checker/check';

/** By label, in the order of the printed table. */
export function figuresOf({ evidence, counts }) {
  const { saved, stored, calls, copies } = evidence;
  const applied = stored.verdicts.filter(({ state }) => state === 'applied').length;
  return {
    Devices: copies.length,
    Commands: saved.length,
    Applied: applied,
    'Refused or failed': stored.verdicts.length - applied,
    'Sent again': counts.resends,
    'Servers killed': counts.kills,
    'Database restarts': counts.restarts,
    Connections: counts.connections,
    'Queued runs': stored.runs.length,
    'Queued runs taken up again': stored.runs.filter(({ attempts }) => attempts > 1).length,
    'Outside calls': calls.length,
    'Calls repeated under their key': calls.length - new Set(calls.map(({ key }) => key)).size,
    'Warnings of a call that was cut off': stored.verdicts.filter(isCutOff).length,
    'Changes sent to devices': counts.deltas + counts.wholes + counts.removals,
    'Documents compared on devices': copies.reduce((sum, it) => sum + it.documents.length, 0),
    'Seconds of work': Math.round(counts.seconds),
  };
}
