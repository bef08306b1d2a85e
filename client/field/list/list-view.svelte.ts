import type { DocumentType } from '#shared/model/app';
import type { BulkRun } from '../bulk/bulk-run.svelte';
import type { Selection } from '../bulk/selection.svelte';
import type { Filters } from './filters';
import { defaultOrder, type Order } from './order';

/** How a user has narrowed and sorted a list. It is still there when they come back to it. */
export class ListView {
  static readonly #byType: Record<string, ListView> = {};

  query = $state('');
  status = $state<string>();
  onlyMine = $state(false);
  filters = $state.raw<Filters>({});
  order: Order;
  /** Set while the user is choosing documents for a bulk action. */
  selection = $state.raw<Selection>();
  /** The latest bulk action, until its report is closed. */
  bulk = $state.raw<BulkRun>();
  /** The row at the top of the list. */
  firstRow = 0;

  static of(type: DocumentType): ListView {
    return (ListView.#byType[type.name] ??= new ListView(type));
  }

  private constructor(type: DocumentType) {
    this.order = $state.raw(defaultOrder(type));
  }

  sortBy(by: string): void {
    this.order = { by, descending: this.order.by === by && !this.order.descending };
  }

  clear(): void {
    this.query = '';
    this.status = undefined;
    this.onlyMine = false;
    this.filters = {};
  }
}
