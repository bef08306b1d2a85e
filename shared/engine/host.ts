import type { FileValue } from '../files/file';
import type { Filter, Sort } from '../filters/filter';
import type { App } from '../model/app';
import type { Document, Json } from '../model/document';
import type { HistoryEntry } from '../model/history';
import type { Limits } from '../model/limits';
import type { Queued } from '../model/task';
import type { Person, User } from '../model/user';
import type { Printed, PrintJob } from '../reports/print';
import type { Script, ScriptEnding } from '../scripts/protocol';
import type { Secrets } from './secrets';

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

export interface Call {
  /** Names this rule and this iteration of it within the run. */
  readonly key: string;
  /** The running documents, which are leased first, so that two approvals cannot both pay. */
  readonly documents: readonly string[];
  readonly kind: string;
  readonly request: Json;
}

/** `document` is the id of the one that the file is taken to be from. */
export interface RuleFiles {
  add(bytes: Uint8Array, described: Pick<FileValue, 'name' | 'type'>): FileValue;
  /** Undefined until the file is whole. */
  read(hash: string, document?: string): Promise<Uint8Array | undefined>;
  isWhole(hash: string, document: string, path: string): Promise<boolean>;
  /** The user whose upload makes the file whole. */
  uploaderOf(hash: string, document?: string): Promise<string>;
}

export interface PrintOrder extends Omit<PrintJob, 'files'> {
  /** Refuses if the photo has not arrived. */
  readPhoto(photo: FileValue): Promise<Uint8Array>;
}

/** What only the server can do. Where a rule needs it, a device stops predicting. */
export interface ServerSide {
  readonly files: RuleFiles;
  /** Where people reach this server, with no slash at the end. */
  readonly publicUrl: string;
  user(username: string): User | undefined;
  secret(name: string): string | undefined;
  /** A text that nobody can guess, and that is the same whenever this run is repeated. */
  derive(key: string): string;
  /** Queues a task whether or not the run's writes are committed. */
  queueAtOnce(key: string, queued: Queued): void;
  call(call: Call): Promise<Json>;
  runScript(script: Script): Promise<ScriptEnding>;
  /** Prints a report of the document with this id, and stores nothing. */
  print(document: string, order: PrintOrder): Promise<Printed>;
  /** Comes before anything slow, which must neither hold the database's lock nor starve others. */
  pause(): Promise<void>;
  /** Whether the run has gone on for long since its last pause, however few its steps. */
  isPauseDue(): boolean;
  /** In milliseconds. Given only if the run is to be traced. */
  readonly stopwatch?: () => number;
  /** Given by a host that shows what the run handed it, and so must know what to conceal. */
  readonly secrets?: Secrets;
}

/** All that the engine takes from outside. The server and the device each supply one. */
export interface Host {
  readonly app: App;
  readonly limits: Limits;
  readonly now: string;
  readonly blindSpots?: BlindSpots;
  readonly server?: ServerSide;
  document(id: string): Promise<Document | undefined>;
  /** True of the id of any document that exists or once did. */
  isTaken(id: string): Promise<boolean>;
  query(query: Query): Promise<readonly Document[]>;
  readonly person: (username: string) => Person | undefined;
  /** The last number that a sequence gave out, or 0. */
  lastNumber(sequence: string): Promise<number>;
  /** In a replay after a restore: the number that a document had, if that is still free. */
  formerNumber?(sequence: string, document: string): number | undefined;
  /** The entries after `version`, oldest first. */
  historySince(id: string, version: number): Promise<readonly HistoryEntry[]>;
}

/** Thrown on a device at the first step whose result only the server can know. */
export class Unknowable extends Error {}
