import { compileField, type Field } from '#shared/fields/field';
import { filesOf, keyOfFile, type FileValue } from '#shared/files/file';
import type { DocumentType } from '#shared/model/app';
import { changesBetween, type Change } from '#shared/model/change';
import type { Clash } from '#shared/model/command';
import { linesOf, type Json, type Values } from '#shared/model/document';
import { labelOf } from '#shared/model/names';
import { formatValue, nameOf, type Directory } from './format';

/** One changed value, in words. */
export interface Row {
  readonly label: string;
  readonly old: string;
  readonly new: string;
  readonly by?: string;
  /** The files that only one side has. */
  readonly files?: Readonly<Record<'old' | 'new', readonly FileValue[]>>;
}

/** What an edit changes, in fields that the app has since lost too. */
export function changesIn(type: DocumentType | undefined, base: Values, fields: Values): Change[] {
  const standIn = (name: string): Field =>
    linesOf(fields[name] ?? base[name]).some((line) => line?._id)
      ? compileField({ name, type: 'lines', fields: [] })
      : compileField({ name, type: 'text' });
  const names = new Set([...(type?.fields.keys() ?? []), ...Object.keys(fields)]);
  const all = new Map([...names].map((name) => [name, type?.fields.get(name) ?? standIn(name)]));
  return changesBetween(all, base, fields);
}

/** The server's value stands as `old`, and the user's as `new`. */
export function changeOfClash({ column, mine, theirs, ...place }: Clash): Change & { by?: string } {
  const asLine = (value: Json): Json => (column ? { [column]: value } : value);
  return { ...place, old: asLine(theirs), new: asLine(mine) };
}

function filesChanged(before: readonly Json[], after: readonly Json[]): Row['files'] {
  const [old, latest] = [before.flatMap(filesOf), after.flatMap(filesOf)];
  if (old.length + latest.length === 0) return undefined;
  const without = (files: FileValue[], others: FileValue[]): FileValue[] => {
    const keys = new Set(others.map(keyOfFile));
    return files.filter((file) => !keys.has(keyOfFile(file)));
  };
  return { old: without(old, latest), new: without(latest, old) };
}

export interface Naming {
  /** Lines are called by their number in these. */
  readonly fields?: Readonly<Values>;
  /** What removed fields and columns used to be called, by path. */
  readonly labels?: Readonly<Record<string, string>>;
}

export function rowsOf(
  directory: Directory,
  type: DocumentType | undefined,
  changes: readonly (Change & { by?: string })[],
  { fields, labels }: Naming = {},
): Row[] {
  const labelAt = (path: string, name = path): string =>
    type?.paths.get(path)?.label ?? `${labels?.[path] ?? labelOf({ name })} (removed field)`;
  const show = (path: string, value: Json | undefined): string =>
    formatValue(directory, type?.paths.get(path), value);

  function describeLine(field: string, line: Json): string {
    return Object.entries(line ?? {})
      .filter(([column, value]) => column !== '_id' && value !== null)
      .map(([column, value]) => {
        const path = `${field}.${column}`;
        return `${labelAt(path, column)}: ${show(path, value)}`;
      })
      .join('\n');
  }

  return changes.map(({ field, line, old, new: value, by: author }) => {
    const by = author && nameOf(directory, author);
    const label = labelAt(field);
    if (line === undefined) {
      const isOrder = Array.isArray(value) && typeof value[0] === 'string';
      if (isOrder) return { label, old: '', new: 'Lines put in a new order', by };
      const files = filesChanged([old], [value]);
      return { label, old: show(field, old), new: show(field, value), by, files };
    }
    const number = linesOf(fields?.[field]).findIndex(({ _id }) => _id === line) + 1;
    return {
      label: number > 0 ? `${label}, line ${number}` : `${label}, a line`,
      old: describeLine(field, old),
      new: value === null ? 'Line removed' : describeLine(field, value),
      by,
      files: filesChanged(Object.values(old ?? {}), Object.values(value ?? {})),
    };
  });
}
