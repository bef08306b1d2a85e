import { unescape } from 'node:querystring';
import type { Json } from '#shared/model/document';
import type { Limits } from '#shared/model/limits';
import { Refusal } from '#shared/model/problem';
import type { ConnectionDefinition, ConnectionKind } from '#shared/model/sql-trigger';
import type { Bound, Driver, DriverOptions, Result, Row } from './driver';
import type { Statement } from './statement';

// Each is loaded at its first use, so that a server pays for none that its app does not have.
const DRIVERS = {
  postgres: () => import('./postgres'),
  mysql: () => import('./mysql'),
  sqlite: () => import('./sqlite'),
} satisfies Record<ConnectionKind, () => Promise<{ createDriver(it: DriverOptions): Driver }>>;

/** Batches start small, and grow until one holds about this share of the limit on an answer. */
const BATCH_SHARE = 0.05;
const MAX_BATCH_ROWS = 1_000;

export interface LinkOptions extends Pick<DriverOptions, 'address' | 'dataFolder'> {
  readonly connection: ConnectionDefinition;
  readonly limits: Limits;
}

/** A session with someone else's database, within the limits (G12). It throws only `Refusal`. */
export class Link {
  readonly kind: ConnectionKind;
  readonly #options: LinkOptions;
  #driver: Driver | undefined;
  #bytes = 0;
  #interrupt: ((reason: Error) => void) | undefined;
  #isEnded = false;

  constructor(options: LinkOptions) {
    this.kind = options.connection.kind;
    this.#options = options;
  }

  /** Runs one statement, and holds its whole answer. */
  query(statement: Statement | string): Promise<Result> {
    return this.#ask((driver) => driver.query(...spell(driver, statement)));
  }

  async rows<Shape = Row>(statement: Statement | string): Promise<Shape[]> {
    return (await this.query(statement)).rows as Shape[];
  }

  /** Reads any number of rows in flat memory, and ends the link. The limits apply to each batch. */
  async *stream(statement: Statement | string): AsyncGenerator<Row[]> {
    const aim = this.#options.limits.callBytes * BATCH_SHARE;
    try {
      const cursor = await this.#ask((driver) => driver.open(...spell(driver, statement)));
      let size = 1;
      for (;;) {
        const rows = await this.#ask(() => cursor(size));
        if (rows.length === 0) return;
        const fitting = Math.ceil((aim * rows.length) / JSON.stringify(rows).length);
        size = Math.min(fitting, size * 4, MAX_BATCH_ROWS);
        yield rows;
      }
    } finally {
      this.end();
    }
  }

  /** Connects, or else returns to the state of a new session. */
  async prepare(): Promise<void> {
    if (this.#driver) return this.#guard((driver) => driver.reset());
    const { connection, address, dataFolder, limits } = this.#options;
    const { createDriver } = await DRIVERS[connection.kind]();
    const [seconds, bytes] = [limits.callSeconds, limits.callBytes];
    const count = (more: number): void => {
      if ((this.#bytes += more) > bytes) this.end(`An answer may hold at most ${bytes} bytes.`);
    };
    try {
      if (!this.#isEnded) {
        this.#driver = createDriver({ address, dataFolder, seconds, bytes, count });
      }
    } catch (error) {
      throw this.#refusalFor(error as Error);
    }
    await this.#guard((driver) => driver.connect());
  }

  end(reason = 'The connection was closed.'): void {
    if (this.#isEnded) return;
    this.#isEnded = true;
    this.#interrupt?.(new Error(reason));
    this.#driver?.end();
  }

  /** A mistake in a statement must not read as a database that is out of reach. */
  #ask<T>(work: (driver: Driver) => Promise<T>): Promise<T> {
    return this.#guard(work, `A statement on "${this.#options.connection.name}" failed.`);
  }

  async #guard<T>(work: (driver: Driver) => Promise<T>, headline?: string): Promise<T> {
    const { callSeconds } = this.#options.limits;
    const overdue = `The database did not answer within ${callSeconds} seconds.`;
    const deadline = setTimeout(() => this.end(overdue), callSeconds * 1000);
    this.#bytes = 0;
    try {
      return await new Promise<T>((resolve, reject) => {
        if (!this.#driver || this.#isEnded) throw new Error('The connection was closed.');
        this.#interrupt = reject;
        work(this.#driver).then(resolve, reject);
      });
    } catch (error) {
      throw this.#refusalFor(error as Error, headline);
    } finally {
      clearTimeout(deadline);
    }
  }

  #refusalFor({ message, code }: NodeJS.ErrnoException, headline?: string): Refusal {
    const { connection, address } = this.#options;
    // A host with several addresses fails with a code and no message.
    const detail = conceal(message || String(code), address);
    return new Refusal('failed', headline ?? `The connection "${connection.name}" failed.`, {
      detail,
    });
  }
}

function spell(driver: Driver, statement: Statement | string): [string, Bound[]] {
  if (typeof statement === 'string') return [statement, []];
  const text = statement.pieces.reduce((all, next, at) => all + driver.placeholder(at) + next);
  return [text, statement.values.map(boundOf)];
}

function boundOf(value: Json): Bound {
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : value;
}

function conceal(message: string, address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  const password = url?.password ?? '';
  const secrets = [address, password, unescape(password), url?.searchParams.get('password')];
  return secrets.reduce<string>((text, it) => (it ? text.replaceAll(it, '•••') : text), message);
}
