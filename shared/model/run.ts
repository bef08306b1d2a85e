import type { TraceRecord } from '../engine/trace';
import type { Tally } from './import';
import type { Problem } from './problem';
import type { Lineage } from './task';

/** `sent` is under way. */
export const RUN_STATES = ['pending', 'sent', 'completed', 'error', 'cancelled'] as const;
export const RUN_KINDS = ['action', 'trigger', 'process', 'crawl', 'delivery'] as const;

export type RunState = (typeof RUN_STATES)[number];

/** How far an action has come through its documents. */
export interface Progress {
  readonly done: number;
  readonly refused: number;
  /** Documents that no longer qualified when their turn came. */
  readonly skipped: number;
  /** As counted at the start, for a bulk action. */
  readonly total?: number;
  /** The id of the last document that has had its turn, until all have. */
  readonly after?: string;
  /** What a slow search found, so that the turns which follow need not repeat it. */
  readonly ahead?: { readonly ids: readonly string[]; readonly isLast: boolean };
  /** What an Import Documents rule has done so far, and whether that is all. */
  readonly imported?: Tally;
  readonly isImported?: boolean;
  readonly crawl?: CrawlProgress;
}

/** How far a crawl has come. */
export interface CrawlProgress {
  readonly phase: 'starting' | 'listing' | 'deleting' | 'ending' | 'ended';
  readonly added: number;
  readonly updated: number;
  readonly unchanged: number;
  /** Items that a rule in onScan left out. */
  readonly excluded: number;
  readonly deleted: number;
  readonly failed: number;
  /** Deletions that were left for an admin to approve. */
  readonly held: number;
  /** How many items the source had before, which is the best guess of how many will come. */
  readonly known: number;
  /** A source numbers its listings. A crawl that is resumed lists again, under a new number. */
  readonly firstListing: number;
  readonly listing: number;
}

/** A queued run, as admins see it. */
export interface RunSummary {
  readonly id: string;
  readonly kind: (typeof RUN_KINDS)[number];
  /** Of its process, its delivery channel, or with its type as in `order.approveAll`. */
  readonly name: string;
  readonly label: string;
  readonly type: string | null;
  readonly document: string | null;
  readonly priority: number;
  readonly state: RunState;
  readonly attempts: number;
  readonly createdAt: string;
  /** Set on a pending run that has been put off. `error` then says why. */
  readonly due: string | null;
  readonly startedAt: string | null;
  readonly finishedAt: string | null;
  readonly progress: Progress | null;
  readonly error: Problem | null;
}

export interface RunRefusal {
  readonly document: string;
  readonly problem: Problem;
  readonly trace: TraceRecord | null;
}

/** A document that an action left alone, and why. */
export interface RefusedDocument extends Problem {
  readonly id: string;
  /** For admins, on the first hundred. */
  readonly trace?: TraceRecord;
}

/** One run, as an admin or the user who started a bulk action sees it. */
export interface RunDetail extends RunSummary {
  /** Given as `after`, this makes the next reading wait for news. */
  readonly asOf: number;
  readonly refused: readonly RefusedDocument[];
  readonly moreRefused?: number;
  /** The rest is for admins. Null where the server started the run by itself. */
  readonly startedBy?: string | null;
  readonly parameters?: object;
  readonly lineage?: Lineage;
  /** The times of its schedule that this run makes up for. */
  readonly missed?: readonly string[];
  readonly hasMoreMissed?: boolean;
  readonly trace?: TraceRecord | null;
}

export interface QueueState {
  readonly held: boolean;
  readonly heldProcesses: readonly string[];
  readonly counts: Readonly<Record<RunState, number>>;
}
