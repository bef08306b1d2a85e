import type { Document, Json, Values } from './document';
import type { ImportOptions } from './import';
import type { SqlRequest } from './sql-trigger';

export type Crud = 'create' | 'update' | 'delete';

/** Runs a bulk, scheduled or event action, with a transaction for each document. */
export interface ActionTask {
  readonly kind: 'action';
  readonly type: string;
  readonly action: string;
  /** These documents, or else those that pass `filter`, `search` and the action's own. */
  readonly ids?: readonly string[];
  readonly filter?: string;
  readonly search?: string;
  /** Its `ids` are those that it has failed on. */
  readonly isRetry?: boolean;
  readonly seenVersions?: Readonly<Record<string, number>>;
  readonly answers?: Readonly<Record<string, boolean>>;
  /** For an Import Documents rule: how to read, and the hash of the file that the user supplied. */
  readonly import?: ImportOptions & { readonly file?: string | null };
  /** The info of the event that started it. */
  readonly info?: Json;
  /** Set if a user started it, who may then follow and cancel it. */
  readonly isBulk?: boolean;
  /** What the timer that started it was counting from. */
  readonly timerBasis?: string;
}

export interface TriggerTask {
  readonly kind: 'trigger';
  readonly type: string;
  readonly trigger: string;
  readonly crud: Crud;
  /** The document as that commit found it and left it. They are the same on create and delete. */
  readonly old: Document;
  readonly new: Document;
  readonly audit: Json;
  /** Who made the change. */
  readonly by: string;
  /** Set if the commit could not work out the trigger's condition. The run then has to. */
  readonly isUndecided?: boolean;
}

export interface ProcessTask {
  readonly kind: 'process';
  readonly process: string;
  readonly parameters: Values;
  /** Set if a SQL trigger started it. */
  readonly sqlRequest?: SqlRequest;
}

export interface CrawlTask {
  readonly kind: 'crawl';
  readonly source: string;
  /** The last two list nothing: they retry what failed, or delete what an admin has approved. */
  readonly mode: 'incremental' | 'full' | 'failures' | 'deletions';
  readonly parameters: Values;
  /** Narrows a retry to these items. */
  readonly keys?: readonly string[];
  /** The number of the listing whose deletions were approved. */
  readonly approved?: number;
}

/** The name of a source's runs, schedule and lane. No process can have it. */
export function crawlName(source: string): string {
  return `source:${source}`;
}

/** Never a run itself: it becomes one for each action that listens. */
export interface EventTask {
  readonly kind: 'event';
  readonly eventType: string;
  readonly info: Json;
}

/** Hands something to the world outside the documents: an email, a notification, a password. */
export interface DeliveryTask {
  readonly kind: 'delivery';
  readonly channel: string;
  readonly label: string;
  readonly message: Values;
  /** The deliveries of one lane go one at a time, in order. */
  readonly lane?: string;
  /** The document that it concerns. */
  readonly about?: { readonly type: string; readonly id: string };
}

/** Work that waits in the queue. */
export type Task = ActionTask | TriggerTask | ProcessTask | CrawlTask | EventTask | DeliveryTask;

/** How a run came about. It crosses the queue, so that a loop through the queue ends too (G12). */
export interface Lineage {
  /** The labels of the actions, triggers and processes that led here. */
  readonly chain: readonly string[];
  /** How often in a row the last of them, a process, has started itself. */
  readonly repeats: number;
}

export const NO_LINEAGE: Lineage = { chain: [], repeats: 0 };

/** The times of its schedule that a run stands for. */
export interface Slots {
  /** Oldest first, and only the first hundred. */
  readonly times: readonly string[];
  readonly hasMore: boolean;
}

export interface Queued<Kind extends Task = Task> {
  readonly task: Kind;
  readonly lineage: Lineage;
  /** Who started it. Left out for what the server starts by itself. */
  readonly user?: string;
  /** Texts in the task that no screen, trace or plain copy on disk may hold. */
  readonly secrets?: readonly string[];
  readonly slots?: Slots;
}
