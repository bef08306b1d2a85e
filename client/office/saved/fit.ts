import type { DocumentType } from '#shared/model/app';
import { labelOf } from '#shared/model/names';
import type { SavedFilter } from '#shared/model/saved-filter';
import { isFilterable, type Filters } from '../../field/list/filters';
import { defaultOrder, NEWEST_FIRST, type Order } from '../../field/list/order';

export interface Settings {
  readonly query: string;
  readonly status?: string;
  readonly onlyMine: boolean;
  readonly filters: Filters;
  readonly order: Order;
}

/** A filter may be older than the app. `lost` names what it can no longer narrow by. */
export function fit(type: DocumentType, saved: SavedFilter): Settings & { lost: string[] } {
  const { query, onlyMine } = saved;
  const lost: string[] = [];
  const filters = Object.entries(saved.filters).filter(([name, { from, to }]) => {
    if ((from ?? to ?? null) === null) return false;
    const field = type.fields.get(name);
    if (field && isFilterable(field)) return true;
    lost.push(labelOf({ name }));
    return false;
  });
  const status = type.statuses.get(saved.status ?? '')?.name;
  if (saved.status && !status) lost.push(labelOf({ name: saved.status }));

  const isSortable = [...type.fields.keys(), 'status', NEWEST_FIRST.by].includes(saved.order.by);
  const order = isSortable ? saved.order : defaultOrder(type);
  return { query, status, onlyMine, filters: Object.fromEntries(filters), order, lost };
}
