import { Semaphore } from 'async-mutex';
import { Refusal } from '#shared/model/problem';
import type { ConnectionDefinition } from '#shared/model/sql-trigger';
import type { Limits } from '#shared/model/limits';
import type { Committer } from '../commit/committer';
import type { Vault } from '../vault';
import type { Row } from './driver';
import { Link } from './link';
import type { Statement } from './statement';

const IDLE_MILLISECONDS = 30_000;
/** For each connection, so that a burst of runs cannot use up the other system's sessions. */
const LINKS_AT_ONCE = 4;

/** A published connection by its name, or any other by its definition. */
export type Target = string | ConnectionDefinition;

interface Pool {
  readonly turns: Semaphore;
  readonly idle: Map<Link, NodeJS.Timeout>;
}

interface Surroundings {
  readonly committer: Committer;
  readonly vault: Vault;
  readonly limits: Limits;
  readonly dataFolder?: string;
}

/** The way to other systems' databases. Never use it under the committer's lock. */
export class Connections {
  readonly #around: Surroundings;
  readonly #pools = new Map<string, Pool>();
  readonly #links = new Set<Link>();
  #isClosed = false;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  /** Lends a link in the state of a new session. `work` must leave no transaction open. */
  async use<T>(target: Target, work: (link: Link) => Promise<T>): Promise<T> {
    const connection = this.#definitionOf(target);
    const address = this.addressOf(connection);
    const key = JSON.stringify([connection.name, connection.kind, address]);
    const pool = this.#pools.get(key) ?? { turns: new Semaphore(LINKS_AT_ONCE), idle: new Map() };
    this.#pools.set(key, pool);

    return pool.turns.runExclusive(async () => {
      const link = (await this.#takeIdle(pool)) ?? (await this.#open(connection, address));
      try {
        const result = await work(link);
        pool.idle.set(link, setTimeout(() => this.#drop(link, pool), IDLE_MILLISECONDS).unref());
        return result;
      } catch (error) {
        this.#drop(link);
        throw error;
      }
    });
  }

  /** Reads the rows of a query in batches, in flat memory, on a link of its own. It cannot write. */
  async *stream(target: Target, statement: Statement | string): AsyncGenerator<Row[]> {
    const connection = this.#definitionOf(target);
    const link = await this.#open(connection, this.addressOf(connection));
    try {
      yield* link.stream(statement);
    } finally {
      this.#drop(link);
    }
  }

  addressOf({ name, secret }: ConnectionDefinition): string {
    const { committer, vault } = this.#around;
    const sealed = committer.config.secrets.get(secret)?.sealed;
    if (sealed) return vault.open<string>(sealed).trim();
    throw new Refusal(
      'failed',
      `The connection "${name}" needs the secret "${secret}", which is not set.`,
    );
  }

  close(): void {
    this.#isClosed = true;
    for (const link of this.#links) this.#drop(link);
  }

  #definitionOf(target: Target): ConnectionDefinition {
    if (typeof target !== 'string') return target;
    const { connections } = this.#around.committer.config.app.definition;
    const connection = connections.find(({ name }) => name === target);
    if (!connection) throw new Refusal('not_found', `The app has no connection named "${target}".`);
    return connection;
  }

  /** The reset also finds a link that broke while idle, before any statement is lost on it. */
  async #takeIdle(pool: Pool): Promise<Link | undefined> {
    const [link, timer] = [...pool.idle].at(-1) ?? [];
    if (!link) return undefined;
    clearTimeout(timer);
    pool.idle.delete(link);
    return this.#prepared(link).catch(() => undefined);
  }

  #open(connection: ConnectionDefinition, address: string): Promise<Link> {
    const { limits, dataFolder } = this.#around;
    const link = new Link({ connection, address, limits, dataFolder });
    this.#links.add(link);
    if (this.#isClosed) link.end();
    return this.#prepared(link);
  }

  async #prepared(link: Link): Promise<Link> {
    try {
      await link.prepare();
      return link;
    } catch (error) {
      this.#drop(link);
      throw error;
    }
  }

  #drop(link: Link, pool?: Pool): void {
    pool?.idle.delete(link);
    this.#links.delete(link);
    link.end();
  }
}
