import { setImmediate as nextTurn } from 'node:timers/promises';
import { openDatabase } from '../../../server/data-folder';
import { awaited } from './turns';

/** Resolves once the listeners of the latest commit have heard of it. */
let announced;

/**
 * The real database, with each operation known to `idle`. PostgreSQL may show a commit to others
 * before it tells the committer. They wait here, so that checks hear of commits first and in order.
 */
export async function openStore({ data, databaseUrl }) {
  const database = await openDatabase(data, databaseUrl);
  if (database.isInProcess) return database;
  const { reader, switchboard } = database;

  async function snapshot(work) {
    const result = await database.snapshot(work);
    await announced;
    return result;
  }

  function transaction(work) {
    const committed = database.transaction(async (sql) => {
      const result = await work(sql);
      await announced;
      announced = Promise.allSettled([committed]).then(() => nextTurn());
      return result;
    });
    return committed;
  }

  const watched = (operation) => {
    return (...parameters) => awaited(operation(...parameters));
  };
  return {
    ...database,
    reader: { ...reader, all: watched(reader.all), get: watched(reader.get) },
    snapshot: watched(snapshot),
    transaction: watched(transaction),
    switchboard: { ...switchboard, tell: watched(switchboard.tell) },
  };
}
