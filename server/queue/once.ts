import { rightsOn } from '#shared/access/rights';
import type { Outcome } from '#shared/engine/outcome';
import type { Action } from '#shared/model/app';
import type { Document } from '#shared/model/document';
import type { Progress } from '#shared/model/run';
import type { User } from '#shared/model/user';
import { exportRuleOf, importRuleOf, type ImportSettings } from '#shared/rules/once';
import type { View } from '../commit/view';

/**
 * What a run keeps of a document for its Export or Import rule. One that the action deletes, or
 * takes out of the user's sight, is kept as it was: it would otherwise be missing from the export.
 */
export async function keptOf(
  view: View,
  { action, user, id }: { action: Action; user: User; id: string },
  { writes }: Outcome,
): Promise<Document | undefined> {
  if (!exportRuleOf(action) && importRuleOf(action)?.field === undefined) return undefined;
  const after = writes.find((write) => write.id === id)?.after;
  return after && rightsOn(view.config.app, user, after) ? after : view.document(id);
}

/** An action that refused every document imports nothing. */
export function importDue(action: Action, progress: Progress): ImportSettings | undefined {
  const isRefused = progress.done === 0 && progress.refused > 0;
  return isRefused || progress.isImported ? undefined : importRuleOf(action);
}
