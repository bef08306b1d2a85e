import type { Preview } from '#shared/model/crawl';
import type { Values } from '#shared/model/document';
import { CRAWL_EVENTS, type CrawlEvent, type ItemAction } from '#shared/model/job';
import { objectOf, type Pair } from './pairs';

/** An item that is added or deleted comes by these on its own. */
const ON_THE_WAY: readonly CrawlEvent[] = [
  'onScan',
  'onAddUpdate',
  'onDelete',
  'onSubJob',
  'onPublish',
];

export interface ItemInput {
  readonly event?: CrawlEvent;
  readonly action: ItemAction;
  readonly key?: string;
  readonly item: Values;
}

/** The item on which a pipeline or a source is tested. */
export class SampleItem {
  /** Empty for all the events that the item would go through. */
  event = $state<CrawlEvent | ''>('');
  action = $state<ItemAction>('add');
  /** One of a source's own. Without it, `pairs` make one up. */
  listed = $state.raw<Preview['items'][number]>();
  pairs = $state<Pair[]>([{ name: '', text: '' }]);
  #tab: string | undefined;

  get input(): ItemInput {
    const { event, action, listed } = this;
    const item = listed?.item ?? objectOf(this.pairs);
    return { event: event || undefined, action, key: listed?.key ?? undefined, item };
  }

  /** Sees to it that the test reaches the event that has been opened. */
  aimAt(tab: string | undefined): void {
    const event = CRAWL_EVENTS.find((it) => it === tab);
    if (!event || tab === this.#tab) return;
    this.#tab = tab;
    this.event = ON_THE_WAY.includes(event) ? '' : event;
    this.action = event === 'onDelete' ? 'delete' : 'add';
  }
}
