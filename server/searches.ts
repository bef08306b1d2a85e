import type { Limits } from '#shared/model/limits';
import type { Connection, Database } from './store/database';
import { timeLimited } from './store/time-limit';
import { Turns } from './turns';

/** Half of what PostgreSQL's pools hold. */
const AT_ONCE = 3;

/** A search that is quicker than this is followed by no rest. */
const SLOW_MILLISECONDS = 100;

/** Runs the filters that users write, so that nobody's can keep the database from the rest (G12). */
export class Searches {
  readonly #turns: Turns;

  constructor(
    readonly database: Database,
    readonly limits: Limits,
  ) {
    this.#turns = new Turns(database.isInProcess ? 1 : AT_ONCE, limits.waitingRequests);
  }

  snapshot<T>(username: string, work: (sql: Connection) => Promise<T>): Promise<T> {
    return this.#inTurn(username, () =>
      this.database.snapshot((sql) => work(timeLimited(sql, this.limits.querySeconds))),
    );
  }

  /** For a long series of searches, each of which waits its turn. */
  readerFor(username: string): Connection {
    const sql = timeLimited(this.database.reader, this.limits.querySeconds);
    return { ...sql, all: (...query) => this.#inTurn(username, () => sql.all(...query)) };
  }

  /** Whoever has held the server's thread for long leaves it to the others for as long. */
  async #inTurn<T>(username: string, search: () => Promise<T>): Promise<T> {
    const leave = await this.#turns.enter(username);
    const began = performance.now();
    return search().finally(() => {
      const taken = performance.now() - began;
      if (this.database.isInProcess && taken > SLOW_MILLISECONDS) setTimeout(leave, taken);
      else setImmediate(leave);
    });
  }
}
