import { setImmediate as nextTurn } from 'node:timers/promises';

/** The store's operations that have not ended. SQLite's end within a turn by themselves. */
const underWay = new Set();

/** Makes `turns` and `idle` wait for it. */
export function awaited(operation) {
  const ended = () => underWay.delete(operation);
  underWay.add(operation);
  operation.then(ended, ended);
  return operation;
}

async function turn() {
  await Promise.allSettled(underWay);
  await nextTurn();
}

export async function turns(count) {
  for (let taken = 0; taken < count; taken += 1) await turn();
}

/** Timers are faked, so all work that remains is in the store or is a waiting immediate. */
export async function idle() {
  do await turn();
  while (underWay.size > 0 || process.getActiveResourcesInfo().includes('Immediate'));
}
