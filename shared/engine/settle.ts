import type { Field } from '../fields/field';
import { mergeValues } from '../fields/merge';
import type { DocumentType } from '../model/app';
import { linesById, pick, sameValue } from '../model/change';
import type { Clash } from '../model/command';
import { linesOf, type Json, type Line, type Values } from '../model/document';
import type { InboxEntry } from '../model/inbox';

export interface FieldEdits {
  readonly fields: Values;
  readonly base: Values;
}

/**
 * The edits that put an inbox entry's values into a document that now holds `current`. Where the
 * two clash, the entry's value wins in the fields that `overrules`; in others they clash again.
 */
export function editsOf(
  type: DocumentType,
  entry: InboxEntry,
  current: Readonly<Values>,
  overrules: (field: string) => boolean = () => true,
): FieldEdits {
  if (!entry.problem) {
    const { base = {} } = entry.command;
    const clashes = entry.clashes
      .filter(({ field }) => type.fields.has(field))
      .map((clash) => {
        // An earlier entry may have put back the very value that this edit began from.
        const now = valueAt(current, clash);
        return sameValue(now, valueAt(base, clash)) ? { ...clash, theirs: now } : clash;
      });
    const values = pick(current, [...new Set(clashes.map(({ field }) => field))]);
    // A line that has been removed since comes back on both sides, and so clashes as a whole.
    for (const { field, line: id, column } of clashes) {
      const sent = linesOf(entry.command.fields?.[field]).find((line) => line._id === id);
      const lines = linesOf(values[field]);
      if (column && sent && !linesById(lines).has(sent._id)) values[field] = [...lines, sent];
    }
    return { fields: taking('mine', clashes, values), base: taking('theirs', clashes, values) };
  }

  const fields = keepPaths(type, entry.command.fields ?? {}, () => true);
  const base = keepPaths(type, entry.command.base ?? {}, () => true);
  const names = Object.keys(fields).filter(overrules);
  const merged = mergeValues(type.fields, { base, mine: pick(fields, names), theirs: current });
  return {
    fields: { ...fields, ...taking('mine', merged.clashes, merged.values) },
    base: { ...base, ...pick(current, names) },
  };
}

/** Leaves out the fields and columns that the type no longer has, or that `keeps` turns down. */
export function keepPaths(
  type: DocumentType,
  values: Readonly<Values>,
  keeps: (field: Field) => boolean,
): Values {
  const keep = (fields: ReadonlyMap<string, Field>, source: Readonly<Values>): Values => {
    const kept: Values = {};
    for (const [name, value] of Object.entries(source)) {
      const field = fields.get(name);
      if (!field || !keeps(field)) continue;
      const { columns } = field;
      const lines =
        columns && linesOf(value).map((line) => ({ _id: line._id, ...keep(columns, line) }));
      kept[name] = lines?.length ? lines : value;
    }
    return kept;
  };
  return keep(type.fields, values);
}

function valueAt(values: Readonly<Values>, { field, line: id, column }: Clash): Json {
  if (!id) return values[field] ?? null;
  const line = linesOf(values[field]).find(({ _id }) => _id === id);
  return (column ? line?.[column] : line) ?? null;
}

function taking(side: 'mine' | 'theirs', clashes: readonly Clash[], values: Values): Values {
  const taken = { ...values };
  for (const clash of clashes) {
    const { field, line } = clash;
    taken[field] = line ? withLine(linesOf(taken[field]), clash, clash[side]) : clash[side];
  }
  return taken;
}

function withLine(lines: readonly Line[], { line: id, column }: Clash, value: Json): Line[] {
  if (column) return lines.map((line) => (line._id === id ? { ...line, [column]: value } : line));
  if (value === null) return lines.filter((line) => line._id !== id);
  return [...linesById([...lines, value as Line]).values()];
}
