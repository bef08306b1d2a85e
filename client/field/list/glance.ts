import type { DocumentType } from '#shared/model/app';
import type { Document } from '#shared/model/document';
import type { Outline } from '../../replica/page';
import type { Replica } from '../../replica/replica';
import { inOrder, type Order } from './order';

/** More than most screens have room for. */
const FIRST_ROWS = 30;

/** What a list shows as it opens. */
export interface Glance {
  readonly first: readonly Document[];
  readonly all: readonly Outline[];
}

/** Parses and sorts no more than it must. Undefined for a list that is short anyway. */
export function glanceAt(replica: Replica, type: DocumentType, order: Order): Glance | undefined {
  const all = replica.outlines(type.name, order.by);
  if (all.length <= FIRST_ROWS) return undefined;
  const first = inOrder(replica, type, all, order, FIRST_ROWS).slice(0, FIRST_ROWS);
  return { first: first.flatMap(({ id }) => replica.document(id) ?? []), all };
}
