import type { Filter, Sort } from '../filters/filter';
import type { App } from '../model/app';
import type { Document } from '../model/document';
import type { HistoryEntry } from '../model/history';
import type { Limits } from '../model/limits';
import type { Person } from '../model/user';

export interface Query {
  readonly type: string;
  readonly filter: Filter;
  /** Ties, and a query without sorts, go by id. */
  readonly sorts: readonly Sort[];
  readonly limit: number;
}

/** What a device cannot know. The server has no blind spots. */
export interface BlindSpots {
  field(document: Document, path: string): boolean;
  query(query: Query): boolean;
}

/** All that the engine takes from outside. The server and the device each supply one. */
export interface Host {
  readonly app: App;
  readonly limits: Limits;
  readonly now: string;
  readonly blindSpots?: BlindSpots;
  document(id: string): Promise<Document | undefined>;
  /** True of the id of any document that exists or once did. */
  isTaken(id: string): Promise<boolean>;
  query(query: Query): Promise<readonly Document[]>;
  readonly person: (username: string) => Person | undefined;
  /** The last number that a sequence gave out, or 0. */
  lastNumber(sequence: string): Promise<number>;
  /** The entries after `version`, oldest first. */
  historySince(id: string, version: number): Promise<readonly HistoryEntry[]>;
}

/** Thrown on a device at the first step whose result only the server can know. */
export class Unknowable extends Error {}
