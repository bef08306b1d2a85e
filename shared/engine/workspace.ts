import { matcher } from '../filters/match';
import { sortDocuments } from '../filters/sort';
import type { Document } from '../model/document';
import type { Queued } from '../model/task';
import type { Invitation } from '../model/visitor';
import type { Host, Query } from './host';
import { tooHeavy, weightOf } from './weight';

/** Null stands for a document that does not exist, or no longer does. */
type Slot = Document | null;

/**
 * The buffer that a run writes to and reads through. Each document has up to three states here:
 * as stored, as last saved (validated, with its triggers fired), and as it is now.
 */
export class Workspace {
  /** Tasks that wait for the commit. */
  readonly deferred: Queued[] = [];
  readonly invitations: Invitation[] = [];
  readonly #host: Host;
  readonly #stored = new Map<string, Slot>();
  readonly #saved = new Map<string, Slot>();
  readonly #working = new Map<string, Slot>();
  readonly #numbers = new Map<string, number>();
  readonly #undo: (() => void)[] = [];
  #bytes = 0;

  constructor(host: Host) {
    this.#host = host;
  }

  /** Undefined if the document has not been loaded. */
  peek(id: string): Slot | undefined {
    return this.#working.has(id) ? this.#working.get(id) : this.#stored.get(id);
  }

  async load(id: string): Promise<Slot> {
    if (!this.#stored.has(id)) this.#stored.set(id, (await this.#host.document(id)) ?? null);
    return this.peek(id) ?? null;
  }

  stored(id: string): Slot {
    return this.#stored.get(id) ?? null;
  }

  saved(id: string): Slot {
    return this.#saved.has(id) ? (this.#saved.get(id) ?? null) : this.stored(id);
  }

  put(id: string, document: Slot): void {
    this.#carry(weightOf(document?.fields, this.peek(id)?.fields));
    this.#set(this.#working, id, document);
  }

  markSaved(id: string): void {
    this.#set(this.#saved, id, this.peek(id) ?? null);
  }

  /** The ids of the documents that have been saved, in order of first saving. */
  savedIds(): Iterable<string> {
    return this.#saved.keys();
  }

  async query(query: Query): Promise<Document[]> {
    const changed = [...this.#working.keys()].filter((id) => this.#typeOf(id) === query.type);
    // Each changed document may drop out of the stored results, so ask for that many more.
    const found = await this.#host.query({ ...query, limit: query.limit + changed.length });
    for (const document of found) {
      if (!this.#stored.has(document.id)) this.#stored.set(document.id, document);
    }
    if (changed.length === 0) return [...found];

    const untouched = found.filter(({ id }) => !this.#working.has(id));
    const touched = changed.flatMap((id) => this.peek(id) ?? []).filter(matcher(query.filter));
    return sortDocuments([...untouched, ...touched], query.sorts).slice(0, query.limit);
  }

  async nextNumber(sequence: string, start: number, document: string): Promise<number> {
    const last = this.#numbers.get(sequence) ?? (await this.#host.lastNumber(sequence));
    const next = this.#host.formerNumber?.(sequence, document) ?? Math.max(last + 1, start);
    this.#set(this.#numbers, sequence, Math.max(last, next));
    return next;
  }

  get numbers(): ReadonlyMap<string, number> {
    return this.#numbers;
  }

  defer(queued: Queued): void {
    this.#carry(weightOf(queued.task));
    this.deferred.push(queued);
    this.#undo.push(() => this.deferred.pop());
  }

  invite(invitation: Invitation): void {
    this.invitations.push(invitation);
    this.#undo.push(() => this.invitations.pop());
  }

  /** A point to roll back to. The start is 0. */
  savepoint(): number {
    return this.#undo.length;
  }

  rollBack(savepoint: number): void {
    while (this.#undo.length > savepoint) this.#undo.pop()?.();
  }

  /** A value that has been overwritten still counts, since it is kept for a rollback. */
  #carry(bytes: number): void {
    const { limits } = this.#host;
    if (this.#bytes + bytes > limits.runBytes) throw tooHeavy(limits);
    this.#bytes += bytes;
    this.#undo.push(() => (this.#bytes -= bytes));
  }

  #typeOf(id: string): string | undefined {
    return (this.peek(id) ?? this.stored(id))?.type;
  }

  #set<T>(map: Map<string, T>, key: string, value: T): void {
    const previous = map.get(key);
    this.#undo.push(() => (previous === undefined ? map.delete(key) : map.set(key, previous)));
    map.set(key, value);
  }
}
