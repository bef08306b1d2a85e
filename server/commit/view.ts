import type { Query } from '#shared/engine/host';
import { oneOf, or } from '#shared/filters/filter';
import type { Document } from '#shared/model/document';
import type { Connection } from '../store/database';
import { findRecord, seqOfDocument, type DocumentRecord } from '../store/documents';
import { anyChangedSince, queryPage } from '../store/queries';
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
    const { documents } = await queryPage(this.sql, query);
    const ids = documents.map(({ id }) => id);
    const concerned = or(query.filter, oneOf({ field: '_id', kind: 'text' }, ids));
    this.#checks.push(
      async (sql) => !(await anyChangedSince(sql, query.type, concerned, this.seq)),
    );
    return documents;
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
    for (const check of this.#checks) {
      if (!(await check(transaction.sql))) return false;
    }
    return true;
  }
}
