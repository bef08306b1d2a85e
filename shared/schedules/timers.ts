import { instantOf, parseMoment } from '../expressions/dates';
import type { Action, DocumentType } from '../model/app';
import type { Document } from '../model/document';
import { oncePer } from '../model/once-per';
import { isTimer, type Timer } from '../model/schedule';
import { shift } from './durations';

export type TimedAction = Action & { readonly schedule: Timer };

export function isTimed(action: Action): action is TimedAction {
  return action.schedule !== undefined && isTimer(action.schedule);
}

/** Inactive ones too: they keep track, so that switching one on again repeats nothing. */
export const timersOf = oncePer((type: DocumentType): readonly TimedAction[] =>
  [...type.actions.values()].filter(isTimed),
);

/**
 * The moment that a timer counts from, or null while it is not running for this document. A timer
 * fires once for as long as this stays the same.
 */
export function basisOf(
  { from, schedule }: TimedAction,
  document: Document | null | undefined,
): string | null {
  if (!document || (from && !from[document.status])) return null;
  const basis = schedule.field === undefined ? document.statusAt : document.fields[schedule.field];
  return typeof basis === 'string' ? basis : null;
}

/** A date counts from its first instant in `zone`. */
export function dueTime(
  { before, after = 'PT0S' }: Timer,
  basis: string,
  zone: string,
): number | null {
  const moment = parseMoment(basis, zone);
  if (!moment) return null;
  return shift(instantOf(moment, zone), before ?? after, before ? -1 : 1, zone);
}
