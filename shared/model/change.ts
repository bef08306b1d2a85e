import { deepEqual } from 'fast-equals';
import type { Field } from '../fields/field';
import { linesOf, type Json, type Line, type Values } from './document';

/**
 * One field's old and new value. In a lines field there is a change for each line: it holds the
 * columns that differ, and `old` or `new` is null where the line was added or removed. A change
 * to a lines field that names no line is a new order, as two lists of ids.
 */
export interface Change {
  readonly field: string;
  readonly line?: string;
  readonly old: Json;
  readonly new: Json;
}

export function sameValue(a: Json | undefined, b: Json | undefined): boolean {
  return a === b || deepEqual(a ?? null, b ?? null);
}

/** Compares the fields and columns that `after` mentions. */
export function changesBetween(
  fields: ReadonlyMap<string, Field>,
  before: Readonly<Values>,
  after: Readonly<Values>,
): Change[] {
  const changes: Change[] = [];
  for (const field of fields.values()) {
    const old = before[field.name] ?? null;
    const value = after[field.name];
    if (value === undefined || sameValue(old, value)) continue;
    if (field.columns) changes.push(...lineChanges(field.name, linesOf(old), linesOf(value)));
    else changes.push({ field: field.name, old, new: value });
  }
  return changes;
}

function lineChanges(field: string, before: readonly Line[], after: readonly Line[]): Change[] {
  const changes: Change[] = [];
  const remaining = linesById(before);
  for (const line of after) {
    const old = remaining.get(line._id);
    remaining.delete(line._id);
    const columns = columnsChanged(old ?? {}, line);
    if (old && columns.length === 0) continue;
    const oldValues = old ? pick(old, columns) : null;
    changes.push({ field, line: line._id, old: oldValues, new: pick(line, columns) });
  }
  for (const line of remaining.values()) {
    changes.push({ field, line: line._id, old: pick(line, columnsChanged({}, line)), new: null });
  }
  if (isReordered(before, after)) changes.push({ field, old: idsOf(before), new: idsOf(after) });
  return changes;
}

export function columnsChanged(before: Readonly<Values>, after: Readonly<Values>): string[] {
  return Object.keys(after).filter((key) => key !== '_id' && !sameValue(before[key], after[key]));
}

export function isReordered(before: readonly Line[], after: readonly Line[]): boolean {
  const [inBefore, inAfter] = [linesById(before), linesById(after)];
  return !deepEqual(
    idsOf(before).filter((id) => inAfter.has(id)),
    idsOf(after).filter((id) => inBefore.has(id)),
  );
}

export function linesById(lines: readonly Line[]): Map<string, Line> {
  return new Map(lines.map((line) => [line._id, line]));
}

function idsOf(lines: readonly Line[]): string[] {
  return lines.map((line) => line._id);
}

export function pick(values: Readonly<Values>, names: readonly string[]): Values {
  const picked: Values = {};
  for (const name of names) picked[name] = values[name] ?? null;
  return picked;
}

/** The paths whose edit right a change needs. Adding, removing or moving a line needs `items`. */
export function pathsOf(change: Change): string[] {
  if (change.line === undefined || change.new === null) return [change.field];
  const columns = Object.keys(change.new).map((column) => `${change.field}.${column}`);
  return change.old === null ? [change.field, ...columns] : columns;
}
