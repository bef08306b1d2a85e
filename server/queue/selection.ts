import { guardFor } from '#shared/access/guard';
import type { Origin } from '#shared/engine/run';
import { ExpressionError } from '#shared/expressions/errors';
import { bindFilter } from '#shared/filters/bind';
import { ALL, and, oneOf, type Filter } from '#shared/filters/filter';
import { searchOf } from '#shared/filters/search';
import { typeNamed, type Action, type App } from '#shared/model/app';
import { Refusal } from '#shared/model/problem';
import type { Progress } from '#shared/model/run';
import type { ActionTask } from '#shared/model/task';
import type { Connection } from '../store/database';
import { countDocuments, queryIds } from '../store/queries';

const PAGE_SIZE = 100;

/** The documents that one run of an action is about. */
export interface Selection {
  readonly action: Action;
  /** The action's own filter, which a document must pass when its turn comes. */
  readonly own: Filter;
  /** What is looked up, where the task names no documents. */
  readonly whole: Filter;
}

/** The documents whose turn is next, and for a bulk action how many there were at its start. */
export interface Outlook extends Pick<Progress, 'total'> {
  readonly ids: readonly string[];
  readonly isLast: boolean;
}

/** `now` is when the run started, so that every turn selects alike. */
export function selectionOf(app: App, task: ActionTask, { user }: Origin, now: string): Selection {
  const type = typeNamed(app, task.type);
  const action = type.actions.get(task.action);
  if (!action || action.kind === 'user' || (task.isBulk && action.kind !== 'bulk')) {
    throw new Refusal('not_found', `The action "${task.action}" no longer exists.`);
  }
  if (!action.active) throw new Refusal('failed', `${action.label} is no longer active.`);
  const { timezone = app.timezone } = action;
  const scope = { types: app.types, now, timezone, user, event: task.info };
  try {
    const own = bindFilter(action.filter ?? '', type, scope);
    const statuses =
      action.from && oneOf({ field: 'status', kind: 'text' }, Object.keys(action.from));
    const asked = and(bindFilter(task.filter ?? '', type, scope), searchOf(type, task.search));
    // A user is told of the documents in other statuses; nobody needs telling of an automatic skip.
    const chosen =
      action.kind === 'bulk' ? guardFor(app, type, user).filter(asked) : (statuses ?? ALL);
    return { action, own, whole: and(chosen, own) };
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    throw new Refusal('invalid', `The filter could not be worked out. ${error.message}`);
  }
}

/**
 * In order of id, so that a run can go on after a crash from the last one that it did. What was
 * created after `since` is left out, so that a run ends however fast documents arrive.
 */
export async function lookAhead(
  sql: Connection,
  task: ActionTask,
  selection: Selection,
  since: { at: string; seq: number },
  { after = '', ahead, total: counted }: Progress,
): Promise<Outlook> {
  const total = counted ?? (await totalOf(sql, task, selection));
  const left = ahead?.ids.filter((id) => id > after) ?? [];
  if (ahead && (ahead.isLast || left.length > 0)) return { ...ahead, ids: left, total };

  const ids = task.ids
    ? [...new Set(task.ids)]
        .filter((id) => id > after)
        .sort()
        .slice(0, PAGE_SIZE)
    : await queryIds(sql, { type: task.type, filter: selection.whole }, since, after, PAGE_SIZE);
  return { ids, isLast: ids.length < PAGE_SIZE, total };
}

async function totalOf(
  sql: Connection,
  task: ActionTask,
  { action, whole }: Selection,
): Promise<number | undefined> {
  if (action.kind !== 'bulk') return undefined;
  if (task.ids) return new Set(task.ids).size;
  return countDocuments(sql, task.type, whole);
}
