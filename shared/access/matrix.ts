import { isDerived, type Field } from '../fields/field';
import type { Grant } from '../model/app-file';
import { covers } from './grants';
import { holdsIn } from './members';

/**
 * What a group may do with a field. A computed field at `view` shows only to those who see its
 * inputs, and at `always` regardless.
 */
export const LEVELS = ['hidden', 'view', 'edit', 'always'] as const;
export type Level = (typeof LEVELS)[number];

/** Stands for any field, or any status, that is added later. */
export const LATER = '*';

/** What a group may do in one status. */
export interface Column {
  /** By path, and for `LATER`. */
  readonly levels: ReadonlyMap<string, Level>;
  readonly delete: boolean;
  /** Whether the document shows at all. It can, with every field hidden. */
  readonly isOpen: boolean;
}

/** By status, and for `LATER`. */
export type Matrix = ReadonlyMap<string, Column>;

export function levelAt(column: Column | undefined, path: string): Level {
  return column?.levels.get(path) ?? 'hidden';
}

export function rankOf(level: Level): number {
  return LEVELS.indexOf(level);
}

/** The nearest level that a field can have. */
export function fitLevel(field: Field, level: Level): Level {
  if (level === 'edit' && isDerived(field)) return 'view';
  return level === 'always' && field.computed === undefined ? 'view' : level;
}

function levelOf(field: Field, grants: readonly Grant[]): Level {
  const covering = grants.filter((it) => covers(it, it.view, field) || covers(it, it.edit, field));
  if (covering.length === 0) return 'hidden';
  const lists = covering.flatMap(({ view, edit }) => [view, edit]);
  const isNamed = lists.some((list) => list !== '*' && list.includes(field.path));
  if (isNamed && field.computed !== undefined) return 'always';
  return covering.some((it) => covers(it, it.edit, field)) ? fitLevel(field, 'edit') : 'view';
}

/** What these grants come to where all of them hold. */
export function columnOf(fields: readonly Field[], grants: readonly Grant[]): Column {
  const levels = new Map(fields.map((field) => [field.path, levelOf(field, grants)]));
  const later = (['edit', 'view'] as const).find((key) => grants.some((it) => it[key] === '*'));
  levels.set(LATER, later ?? 'hidden');
  return { levels, delete: grants.some((it) => it.delete), isOpen: grants.length > 0 };
}

export function matrixOf(
  fields: readonly Field[],
  statuses: readonly string[],
  grants: readonly Grant[],
): Matrix {
  const holding = (status: string): Grant[] => grants.filter((grant) => holdsIn(grant, status));
  return new Map([...statuses, LATER].map((it) => [it, columnOf(fields, holding(it))]));
}
