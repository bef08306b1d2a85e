import type { DocumentType } from '#shared/model/app';
import type { Navigation } from '../../session/navigation';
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
  /** A board has a column for every status, so it takes no notice of `status`. */
  isBoard = $state(false);
  /** Set while the user is choosing documents for a bulk action. */
  selection = $state.raw<Selection>();
  /** The latest bulk action, until its report is closed. */
  bulk = $state.raw<BulkRun>();
  /** The row at the top of the list. */
  firstRow = $state(0);

  static of(type: DocumentType): ListView {
    return (ListView.#byType[type.name] ??= new ListView(type));
  }

  private constructor(type: DocumentType) {
    this.order = $state.raw(defaultOrder(type));
  }

  /** Whether the screen starts with the very first row of all. */
  get isAtStart(): boolean {
    const isFiltered = this.onlyMine || Object.keys(this.filters).length > 0;
    return !isFiltered && !this.query && !this.status && !this.isBoard && this.firstRow === 0;
  }

  sortBy(by: string): void {
    this.order = { by, descending: this.order.by === by && !this.order.descending };
  }

  /** Narrows the list as a link to it asks. One to a status shows just what it has counted. */
  follow(type: DocumentType, { mine, status, dueBy }: Navigation['route']['search']): void {
    if (type.statuses.has(String(status))) {
      this.clear();
      this.status = String(status);
      this.isBoard = false;
    }
    const { due } = type.definition;
    if (due && dueBy) this.filters = { [due]: { to: dueBy } };
    if (mine) this.onlyMine = true;
  }

  clear(): void {
    this.query = '';
    this.status = undefined;
    this.onlyMine = false;
    this.filters = {};
  }
}
