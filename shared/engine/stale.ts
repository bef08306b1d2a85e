import { maskChanges } from '../access/mask';
import type { Rights } from '../access/rights';
import type { Action } from '../model/app';
import { pathsOf, type Change } from '../model/change';
import type { Clash } from '../model/command';
import type { Document } from '../model/document';
import type { HistoryEntry } from '../model/history';
import { Refusal } from '../model/problem';
import type { Run } from './run';

export interface Sight {
  readonly document: Document;
  readonly rights: Rights;
  /** The user's form showed their own value for these, so they have not seen the stored one. */
  readonly clashes: readonly Clash[];
}

/** Nobody moves or deletes a document on the strength of values that have since changed (G9). */
export async function refuseStale(
  run: Run,
  { document, rights, clashes }: Sight,
  ignored: Action['ignoreChanges'],
): Promise<void> {
  const { seen } = run.origin;
  const seenVersion = seen?.document === document.id ? seen.version : undefined;
  if (seenVersion === undefined || ignored === '*') return;
  // A device can be ahead of a server that has been restored. Any other caller is mistaken.
  if (seenVersion > document.version && run.origin.device === undefined) {
    const message = `This is at version ${document.version}, and has had no version ${seenVersion}.`;
    throw new Refusal('stale', message, { changes: [] });
  }
  const isBehind = seenVersion < document.version;
  const history = isBehind ? await run.host.historySince(document.id, seenVersion) : [];
  const unseen = history
    .filter((entry) => !isOwn(run, entry))
    .flatMap((entry) =>
      maskChanges(rights.view, entry.changes).map((change) => ({
        ...change,
        by: run.origin.user.visit ? '' : entry.user,
      })),
    );
  const overwritten = clashes
    .filter((clash) => !unseen.some(({ field }) => field === clash.field))
    .map(({ field, line, column, theirs, by = '' }) => {
      const value = column ? { [column]: theirs } : theirs;
      return { field, line, old: column ? {} : null, new: value, by };
    });

  const changes = [...unseen, ...overwritten].filter((change) => !isIgnored(change, ignored));
  // The oldest of very many changes are not read, and any of those might count.
  if ((history[0]?.version ?? 0) > seenVersion + 1) {
    const message = 'Much has changed after you last saw this. Check, then try again.';
    throw new Refusal('stale', message, { changes });
  }
  if (changes.length === 0) return;
  const { fields } = run.typeOf(document);
  const labels = new Set(changes.map(({ field }) => fields.get(field)?.label));
  const message = `${[...labels].join(', ')} changed after you last saw this. Check, then try again.`;
  throw new Refusal('stale', message, { changes });
}

function isOwn({ origin }: Run, entry: HistoryEntry): boolean {
  const isSameDevice = origin.device !== undefined && entry.device === origin.device;
  return isSameDevice && entry.user === origin.user.username;
}

function isIgnored(change: Change, ignored: readonly string[]): boolean {
  return ignored.includes(change.field) || pathsOf(change).every((path) => ignored.includes(path));
}
