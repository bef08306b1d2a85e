import type { Values } from './document';

export const CRAWL_EVENTS = [
  'onCrawlStart',
  'onScan',
  'onAddUpdate',
  'onDelete',
  'onSubJob',
  'onPublish',
  'onError',
  'onIdentity',
  'onIdentityError',
  'onCrawlEnd',
] as const;

export type CrawlEvent = (typeof CRAWL_EVENTS)[number];

export const ITEM_ACTIONS = ['add', 'update', 'delete', 'unchanged'] as const;

/** How an item stands to what the last crawl left. */
export type ItemAction = (typeof ITEM_ACTIONS)[number];

/** The documents, files or accounts that one publisher has for an item, with the values that name them. */
export type Published = Readonly<Record<string, Values>>;

/** Such as the place `['document', 'part']`, and the expression for its key. */
export function publisherName(place: readonly string[], naming: string): string {
  return `${place.join(' ')}\n${naming}`;
}

export function placeOf(publisher: string): string | undefined {
  return publisher.split('\n')[0];
}

/** An item as it came to be published, with its sub jobs. A crawl keeps it for the next one. */
export interface Handled {
  readonly key: string;
  readonly item: Values;
  readonly subJobs?: readonly Handled[];
  /** By publisher. */
  readonly published?: Readonly<Record<string, Published>>;
  /** The publishers that had nothing for it, and that could be taken for new ones later. */
  readonly idle?: readonly string[];
}

export function targetsIn({ published = {}, subJobs = [] }: Handled): string[] {
  return [...Object.values(published).flatMap(Object.keys), ...subJobs.flatMap(targetsIn)];
}

/** What a Create or Update User rule asks for. What is left out stays as it is. */
export interface Identity {
  readonly username: string;
  readonly displayName?: string;
  readonly email?: string | null;
  readonly groups?: readonly string[];
  readonly active: boolean;
  /** The key of the item that asks. */
  readonly key: string | null;
  readonly createGroups: boolean;
  readonly takeOver: boolean;
}

/** One event that an item or one of its sub jobs went through, and the item after it. */
export interface Passage {
  readonly event: CrawlEvent;
  readonly key: string | null;
  readonly action: ItemAction | null;
  readonly item: Values;
}
