import type { Values } from '../model/document';
import type { CrawlEvent, Handled, Identity, ItemAction, Passage, Published } from '../model/job';
import { Refusal } from '../model/problem';

export interface ItemTurn {
  readonly key: string;
  readonly action: ItemAction;
  readonly item: Values;
  readonly before?: Handled;
  /** In a full crawl, or after a change of the rules, publishers are not told what was before. */
  readonly isAfresh?: boolean;
  /** Whether another item, of any source, publishes to this document, file or account. */
  isShared?(target: string): Promise<boolean>;
  /** The values that the source last gave a document, through whichever item. */
  givenTo?(document: string): Promise<Values | undefined>;
}

/** What an item and all its sub jobs add up to, beside their writes. */
export class Harvest {
  readonly passages: Passage[] = [];
  /** By target. */
  readonly identities = new Map<string, Identity>();
  subJobs = 0;
  /** The documents, files and accounts that they have come to, even if they then failed. */
  readonly targets = new Set<string>();
  /** The documents that they had until now. A later item may yet take one over. */
  readonly released = new Set<string>();
  /** By document, for those whose edits are kept: what tells an edit from the source's own value. */
  readonly given = new Map<string, Values>();

  constructor(readonly turn: Pick<ItemTurn, 'action' | 'isShared' | 'givenTo'> | undefined) {}

  /** Whether another item, or another part of this one, publishes to it. */
  async isWanted(target: string): Promise<boolean> {
    return this.targets.has(target) || ((await this.turn?.isShared?.(target)) ?? false);
  }
}

export interface JobStart {
  readonly key: string | null;
  readonly action: ItemAction | null;
  readonly item: Values;
  /** As it was last published, unless everything is to be published afresh. */
  readonly previous?: Values;
  readonly published?: Handled['published'];
  /** The item that a sub job was split from. */
  readonly parent?: Values;
}

/** One item on its way through the events of a source's pipelines. */
export class Job {
  /** `ITEM`. It is replaced, never changed in place. */
  item: Values;
  event: CrawlEvent = 'onScan';
  /** Set by an Exit rule that leaves the other pipelines to go on. */
  isLeavingPipeline = false;
  /** Set once an Exit has passed over any rules. */
  hasExited = false;
  /** By key, once a rule has split the item. */
  subJobs: Map<string, Handled> | undefined;
  readonly #published: Record<string, Record<string, Values>> = {};

  constructor(
    readonly source: string,
    readonly start: JobStart,
    readonly harvest: Harvest,
  ) {
    this.item = start.item;
  }

  /** A publisher that has not run this time keeps what it had. */
  get published(): Handled['published'] {
    return Object.assign({}, this.start.published, this.#published);
  }

  publishedBefore(publisher: string): Published | undefined {
    return this.start.published?.[publisher];
  }

  hasPublished(publisher: string): boolean {
    return publisher in this.#published;
  }

  notePublished(publisher: string, target: string, values: Values = {}): void {
    (this.#published[publisher] ??= {})[target] = values;
    this.harvest.targets.add(target);
  }

  /** Not while a failed deletion is being reported: a publisher there writes, as for any error. */
  get isDeletion(): boolean {
    return this.start.action === 'delete' && !this.event.endsWith('Error');
  }
}

/** Publishing keeps the rules that need a job where there is one. */
export function jobIn({ subject, place }: { subject: { job?: Job }; place: string }): Job {
  if (!subject.job) throw new Refusal('failed', `${place} can run only in a pipeline.`);
  return subject.job;
}
