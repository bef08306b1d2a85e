import type { Limits } from '#shared/model/limits';
import { MustLeaveLock } from './commit/attempts';
import type { View } from './commit/view';
import type { Connection, Database } from './store/database';
import { timeLimited } from './store/time-limit';
import { Turns } from './turns';

/** Half of what PostgreSQL's pools hold. */
const AT_ONCE = 3;

function leaveLock(): never {
  throw new MustLeaveLock();
}

/**
 * Runs the filters that people write, so that nobody's can keep the database from the rest (G12).
 * On SQLite a search starts in the server's thread, and starts again in another if it proves slow.
 */
export class Searches {
  readonly #turns: Turns;

  constructor(
    readonly database: Database,
    readonly limits: Limits,
  ) {
    this.#turns = new Turns(database.isInProcess ? 1 : AT_ONCE, limits.waitingRequests);
  }

  /** On SQLite there is no snapshot to hold open, so a commit may fall between slow searches. */
  snapshot<T>(username: string, work: (sql: Connection) => Promise<T>): Promise<T> {
    const { database } = this;
    return this.#inTurn(username, () =>
      database.allAside
        ? work(this.#limited(database.reader))
        : database.snapshot((sql) => work(this.#limited(sql))),
    );
  }

  /** For a long series of searches, each of which waits its turn. */
  readerFor(username: string): Connection {
    const sql = this.#limited(this.database.reader);
    return { ...sql, all: (...query) => this.#inTurn(username, () => sql.all(...query)) };
  }

  /** For the searches of a run's rules. */
  forRules({ sql, isLocked, attempts }: View): Connection {
    if (!isLocked) return this.#limited(sql);
    // On PostgreSQL an error ends the whole transaction, which a rule's failure must not.
    if (!this.database.isInProcess) return sql;
    const mayStay = attempts.isOverdue || attempts.mustStay;
    return timeLimited(sql, this.limits.querySeconds, mayStay ? undefined : leaveLock);
  }

  /** For queued work, which may take as long as it needs. */
  get patientReader(): Connection {
    const { reader, allAside } = this.database;
    return allAside ? timeLimited(reader, Infinity, allAside) : reader;
  }

  /**
   * For queued work under the lock. Undefined if the search is slow, and so is for the
   * `patientReader`. PostgreSQL cannot give one up halfway, so there a doubtful one is not tried.
   */
  async ifQuick<T>(
    sql: Connection,
    search: (sql: Connection) => Promise<T>,
    isDoubtful: boolean,
  ): Promise<T | undefined> {
    try {
      if (sql.allIfQuick) return await search(timeLimited(sql, Infinity, leaveLock));
      return await search(isDoubtful ? { ...this.#limited(sql), all: leaveLock } : sql);
    } catch (error) {
      if (error instanceof MustLeaveLock) return undefined;
      throw error;
    }
  }

  #limited(sql: Connection): Connection {
    return timeLimited(sql, this.limits.querySeconds, this.database.allAside);
  }

  /** Others get a turn of the event loop between any two. */
  async #inTurn<T>(username: string, search: () => Promise<T>): Promise<T> {
    const leave = await this.#turns.enter(username);
    return search().finally(() => setImmediate(leave));
  }
}
