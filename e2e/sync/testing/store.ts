import { setImmediate as nextTurn } from 'node:timers/promises';
import { openDatabase } from '../../../server/data-folder';
import { awaited } from './turns';

/** Resolves once the listeners of the latest commit have heard of it. */
let announced;

/** All work begins by reading the head, so it is enough for that kind of read to wait. */
function patient(sql) {
  async function get(...parameters) {
    const row = await sql.get(...parameters);
    await announced;
    return row;
  }
  return { ...sql, get };
}

/**
 * The real database, with each operation known to `idle`. PostgreSQL may show a commit to others
 * before it tells the committer. They wait here, so that checks hear of commits first and in order.
 */
export async function openStore({ data, databaseUrl }) {
  const database = await openDatabase(data, databaseUrl);
  if (database.isInProcess) return database;
  const { reader, switchboard } = database;

  const snapshot = (work) => database.snapshot((sql) => work(patient(sql)));

  function transaction(work) {
    const committed = database.transaction(async (sql) => {
      const result = await work(patient(sql));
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
