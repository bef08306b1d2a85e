import type { DocumentType } from '#shared/model/app';
import type { Document } from '#shared/model/document';
import type { Replica } from '../replica/replica';
import { listFields } from './format';
import { inOrder, NEWEST_FIRST } from './list/order';

/** A test for a user's own work: it is their turn to act, or they have changes to send. */
export function isWorkOf(replica: Replica): (document: Document) => boolean {
  const unsent = new Set([...replica.outbox, ...replica.drafts].map(({ document }) => document));
  return (document) => unsent.has(document.id) || replica.awaitsUser(document);
}

interface Work {
  readonly type: DocumentType;
  readonly count: number;
  /** Soonest first, where the type's list shows a date. */
  readonly first: readonly Document[];
}

export function workOf(replica: Replica, maxShown: number): Work[] {
  const isWork = isWorkOf(replica);
  return [...replica.app.types.values()].flatMap((type) => {
    const mine = replica.documents(type.name).filter(isWork);
    const date = listFields(type).find(({ kind }) => kind === 'date' || kind === 'datetime');
    const order = date ? { by: date.name, descending: false } : NEWEST_FIRST;
    const first = inOrder(replica, type, mine, order, maxShown).slice(0, maxShown);
    return mine.length > 0 ? { type, count: mine.length, first } : [];
  });
}
