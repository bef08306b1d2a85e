import { columnsChanged, isReordered, linesById, pick, sameValue } from '../model/change';
import type { Clash } from '../model/command';
import { linesOf, type Json, type Line, type Values } from '../model/document';
import { isDerived, type Field } from './field';
import { typeOfField } from './registry';

/** Three states of the same values: where an edit started, what it made, and what is stored. */
interface Sides<T> {
  readonly base: T;
  readonly mine: T;
  readonly theirs: T;
}

export interface Merged {
  /** The outcome for each field that the edit mentions. */
  readonly values: Values;
  readonly clashes: Clash[];
}

/**
 * Joins an edit with what others stored meanwhile (G8). A value with no base is simply set.
 * Where both changed one value, the stored one stays and the clash is reported.
 */
export function mergeValues(
  fields: ReadonlyMap<string, Field>,
  sides: Sides<Readonly<Values>>,
  line?: string,
): Merged {
  const merged: Merged = { values: {}, clashes: [] };
  for (const [name, mine] of Object.entries(sides.mine)) {
    const field = fields.get(name);
    if (!field || (field.parent && isDerived(field))) continue;
    const theirs = sides.theirs[name] ?? null;
    const base = sides.base[name] === undefined ? theirs : sides.base[name];

    if (field.columns) {
      const lists = { base: linesOf(base), mine: linesOf(mine), theirs: linesOf(theirs) };
      const lines = mergeLines(field.name, field.columns, lists, merged.clashes);
      merged.values[name] = lines.length > 0 ? lines : null;
      continue;
    }
    const value = mergeValue(field, { base, mine, theirs });
    merged.values[name] = value === undefined ? theirs : value;
    if (value !== undefined) continue;
    const place = field.parent ? { field: field.parent, line, column: name } : { field: name };
    merged.clashes.push({ ...place, mine, theirs });
  }
  return merged;
}

function mergeValue(field: Field, { base, mine, theirs }: Sides<Json>): Json | undefined {
  if (sameValue(base, theirs)) return mine;
  if (sameValue(base, mine) || sameValue(mine, theirs)) return theirs;
  return typeOfField(field).merge?.(base, mine, theirs);
}

function mergeLines(
  field: string,
  columns: ReadonlyMap<string, Field>,
  sides: Sides<readonly Line[]>,
  clashes: Clash[],
): Line[] {
  const base = linesById(sides.base);
  const mine = linesById(sides.mine);
  const result = linesById(sides.theirs);
  const isEdit = (name: string): boolean => {
    const column = columns.get(name);
    return column !== undefined && !isDerived(column);
  };

  for (const line of sides.mine) {
    const [original, theirs] = [base.get(line._id), result.get(line._id)];
    // Left as the very same object, it needs no formula worked out and no row drawn again.
    if (sameValue(original, line)) continue;
    if (theirs) {
      // A new line that is already stored began empty, and may have been edited since.
      const start = original ?? pick({}, Object.keys(line));
      const merged = mergeValues(columns, { base: start, mine: line, theirs }, line._id);
      // Null for a column that was never set is no change, and must not make a version.
      const changed = pick(merged.values, columnsChanged(theirs, merged.values));
      result.set(line._id, { ...theirs, ...changed });
      clashes.push(...merged.clashes);
    } else if (!original) {
      result.set(line._id, line);
    } else if (columnsChanged(original, line).some(isEdit)) {
      clashes.push({ field, line: line._id, mine: line, theirs: null });
    }
  }

  for (const original of sides.base) {
    const theirs = result.get(original._id);
    if (!theirs || mine.has(original._id)) continue;
    if (columnsChanged(theirs, original).some(isEdit)) {
      clashes.push({ field, line: original._id, mine: null, theirs });
    } else {
      result.delete(original._id);
    }
  }

  const iMovedLines = isReordered(sides.base, sides.mine);
  return iMovedLines
    ? interleave(result, sides.mine, sides.theirs)
    : interleave(result, sides.theirs, sides.mine);
}

/** Orders `lines` as `leading` does; one that only `other` has goes before its successor there. */
function interleave(
  lines: ReadonlyMap<string, Line>,
  leading: readonly Line[],
  other: readonly Line[],
): Line[] {
  const inLeading = linesById(leading);
  const before = new Map<string, string[]>();
  let waiting: string[] = [];
  for (const { _id } of other) {
    if (inLeading.has(_id)) {
      before.set(_id, waiting);
      waiting = [];
    } else {
      waiting.push(_id);
    }
  }
  const ids = [...leading.flatMap(({ _id }) => [...(before.get(_id) ?? []), _id]), ...waiting];
  return ids.flatMap((id) => lines.get(id) ?? []);
}
