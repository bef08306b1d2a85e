import { setImmediate as nextTurn } from 'node:timers/promises';

export async function turns(count) {
  for (let turn = 0; turn < count; turn += 1) await nextTurn();
}

/** SQLite is synchronous and timers are faked, so all work that remains is a waiting immediate. */
export async function idle() {
  do await nextTurn();
  while (process.getActiveResourcesInfo().includes('Immediate'));
}
