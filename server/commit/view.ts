import type { Query } from '#shared/engine/host';
import { tooHeavy } from '#shared/engine/weight';
import { oneOf, or } from '#shared/filters/filter';
import type { Document } from '#shared/model/document';
import type { Limits } from '#shared/model/limits';
import type { Connection } from '../store/database';
import { findRecord, seqOfDocument, type DocumentRecord } from '../store/documents';
import { anyChangedSince, queryPage, type Page } from '../store/queries';
import type { Attempts } from './attempts';
import type { Config } from './config';
import type { Transaction } from './transaction';

/** What a run reads the store through. It remembers each read, to check it under the lock (G4). */
export class View {
  /** The documents that the run means to write, and those that it has leased in this attempt. */
  readonly written = new Set<string>();
  readonly leased = new Set<string>();
  readonly #records = new Map<string, DocumentRecord | undefined>();
  readonly #checks: ((sql: Connection) => Promise<boolean>)[] = [];
  readonly #held = new Map<string, number>();
  #heldBytes = 0;

  constructor(
    readonly sql: Connection,
    readonly config: Config,
    /** Every change up to this point was committed before the first read. */
    readonly seq: number,
    readonly attempts: Attempts,
    readonly isLocked: boolean,
  ) {}

  async record(id: string): Promise<DocumentRecord | undefined> {
    if (this.#records.has(id)) return this.#records.get(id);
    const record = await findRecord(this.sql, id);
    this.#records.set(id, record);
    this.#checks.push(async (sql) => (await seqOfDocument(sql, id)) === record?.seq);
    return record;
  }

  async document(id: string): Promise<Document | undefined> {
    const record = await this.record(id);
    return record?.deleted ? undefined : record?.document;
  }

  /** A result goes stale when one of its documents changes, or when another comes to match. */
  async query(query: Query): Promise<Document[]> {
    return this.#remember(
      query,
      await queryPage(this.sql, query, undefined, Number.MAX_SAFE_INTEGER),
    );
  }

  /** As `query`, for one that an admin wrote, and that may be of any size (G12). */
  async search(sql: Connection, query: Query, limits: Limits): Promise<Document[]> {
    const page = await queryPage(sql, query, undefined, limits.runBytes);
    if (page.isCut) throw tooHeavy(limits);
    page.documents.forEach(({ id }, index) => this.hold(id, page.sizes[index] ?? 0, limits));
    return this.#remember(query, page);
  }

  #remember(query: Query, { documents }: Page): Document[] {
    const ids = documents.map(({ id }) => id);
    const concerned = or(query.filter, oneOf({ field: '_id', kind: 'text' }, ids));
    this.#checks.push(
      async (sql) => !(await anyChangedSince(sql, query.type, concerned, this.seq)),
    );
    return documents;
  }

  /** Counts what is kept until the commit, once for each key. */
  hold(key: string, bytes: number, limits: Limits): void {
    this.#heldBytes += bytes - (this.#held.get(key) ?? 0);
    this.#held.set(key, bytes);
    if (this.#heldBytes > limits.runBytes) throw tooHeavy(limits);
  }

  /** Any other read. It holds as long as `stamp` makes the same of a second reading. */
  async read<T>(read: (sql: Connection) => Promise<T>, stamp: (value: T) => unknown): Promise<T> {
    const value = await read(this.sql);
    this.#checks.push(async (sql) => stamp(await read(sql)) === stamp(value));
    return value;
  }

  async holdsIn(transaction: Transaction): Promise<boolean> {
    if (transaction.config.version !== this.config.version) return false;
    if (transaction.through === this.seq) return true;
    const verdicts = await Promise.all(this.#checks.map((check) => check(transaction.sql)));
    return verdicts.every(Boolean);
  }
}
