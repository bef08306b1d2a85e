import type { ActionOffer } from '#shared/engine/offers';
import { statusLabel, type Action, type DocumentType } from '#shared/model/app';
import type { Document } from '#shared/model/document';
import { explain } from '../../language/translate.svelte';

/** What dropping a card on a column does. */
export type Move =
  | { readonly kind: 'stay' }
  | { readonly kind: 'run'; readonly action: Action }
  | { readonly kind: 'choose'; readonly offers: readonly ActionOffer[] }
  | { readonly kind: 'refuse'; readonly reason: string };

/** Every status has a column, and each keeps the order of the list. */
export function columnsOf(
  type: DocumentType,
  documents: readonly Document[],
): Map<string, Document[]> {
  const columns = new Map<string, Document[]>([...type.statuses.keys()].map((name) => [name, []]));
  for (const document of documents) columns.get(document.status)?.push(document);
  return columns;
}

export function offersLeaving(offers: readonly ActionOffer[], from: string): ActionOffer[] {
  return offers.filter(({ action }) => action.to !== undefined && action.to !== from);
}

export function moveBetween(
  type: DocumentType,
  offers: readonly ActionOffer[],
  from: string,
  to: string,
): Move {
  if (from === to) return { kind: 'stay' };
  const leading = offers.filter(({ action }) => action.to === to);
  const [first, ...others] = leading.filter(({ problem }) => !problem);
  if (first && others.length > 0) return { kind: 'choose', offers: leading };
  if (first) return { kind: 'run', action: first.action };

  // A condition is something that the user can meet, so it says more than a missing right.
  const { problem } = leading.find((it) => it.problem?.code !== 'forbidden') ?? leading[0] ?? {};
  const noWay = `No action leads from ${statusLabel(type, from)} to ${statusLabel(type, to)}.`;
  return { kind: 'refuse', reason: problem ? explain(problem) : noWay };
}

/** What a column says while a card is in the air. */
export function hintFor(move: Move): string | undefined {
  switch (move.kind) {
    case 'stay':
      return undefined;
    case 'run':
      return `Drop here: ${move.action.label}`;
    case 'choose':
      return 'Drop here to choose an action';
    case 'refuse':
      return move.reason;
  }
}
