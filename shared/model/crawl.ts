import * as z from 'zod';
import type { TraceRecord } from '../engine/trace';
import { values } from './command';
import { connector, type Connector } from './connectors';
import type { Values } from './document';
import type { ItemAction } from './job';
import type { Problem } from './problem';
import type { RunSummary } from './run';

/** Deletions that wait for an admin. */
export interface HeldDeletions {
  /** The id of the crawl that missed these items. */
  readonly crawl: string;
  readonly at: string;
  readonly count: number;
  /** How many items the source had. */
  readonly known: number;
  /** Too many are gone, or the listing had items without a key, which may be these. */
  readonly reason: 'too_many' | 'missing_keys';
}

/** One of `GET /api/sources`, which also gives `asOf` and takes `after`, as runs do. */
export interface SourceState {
  readonly name: string;
  readonly label: string;
  readonly connector: Connector['kind'];
  readonly identities: boolean;
  readonly parameters: readonly string[];
  /** As counted at the end of the last crawl. */
  readonly items: number;
  readonly failures: number;
  readonly held: HeldDeletions | null;
  /** The one under way, or else the newest. Cancelling a crawl stops it; a retry resumes it. */
  readonly crawl: RunSummary | null;
  /** When it was last listed to the end. */
  readonly listedAt: string | null;
  /** When its schedule next starts a crawl. */
  readonly next: string | null;
}

/** One of `GET /api/sources/:name/failures`. */
export interface FailedItem {
  readonly id: string;
  /** Null for an item without one. */
  readonly key: string | null;
  /** Null for an item that reached no rule. Only the source can mend that, so it has no retry. */
  readonly action: ItemAction | null;
  readonly item: Values;
  readonly problem: Problem;
  readonly trace: TraceRecord | null;
  readonly crawl: string;
  readonly at: string;
}

/** One of `GET /api/sources/:name/deletions`, as it was last published. */
export interface MissingItem {
  readonly key: string;
  readonly item: Values;
}

/** The body of `POST /api/sources/preview`. The connector need not be published. */
export const previewRequest = z.strictObject({
  connector,
  parameters: values.default({}),
  limit: z.int().min(1).max(100).default(20),
});

export type PreviewRequest = z.output<typeof previewRequest>;

export interface Preview {
  /** `fault` says why a crawl would report the item, and not hand it to its pipelines. */
  readonly items: readonly { key: string | null; item: Values; fault?: string }[];
  readonly hasMore: boolean;
}
