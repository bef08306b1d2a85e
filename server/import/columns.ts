import { isDerived, type Field } from '#shared/fields/field';
import { holdsFiles } from '#shared/files/held';
import type { ImportOptions, Outline } from '#shared/model/import';
import { Refusal } from '#shared/model/problem';
import { ID, type Headings } from './headings';
import { notationOf, type Notation } from './notation';
import type { Spreadsheet } from './spreadsheet';
import { quoted, type Row } from './table';

export interface Column {
  readonly index: number;
  readonly heading: string;
  readonly field: Field;
  readonly notation?: Notation;
}

/** What a header says about the rows below it. */
export interface Layout {
  readonly header: Row;
  /** All that are read. The two below are those that are written, by where they go. */
  readonly columns: readonly Column[];
  readonly own: readonly Column[];
  readonly lines: ReadonlyMap<string, readonly Column[]>;
  readonly key?: Column;
  /** The rows that agree in this column are one document. */
  readonly grouping?: Column;
  readonly ignored: readonly string[];
}

export interface Mapping extends ImportOptions {
  /** For a screen, which shows the key and lets it be changed: a unique column is the default. */
  readonly suggestsKey?: boolean;
}

function isWritten(field: Field): boolean {
  return !isDerived(field) && !holdsFiles(field) && field.path !== ID;
}

function mayBeKey({ parent, kind }: Field): boolean {
  return parent === undefined && kind !== 'object';
}

/** Says which field each column stands for. It refuses nothing, so that a screen can mend it. */
export function outlineOf(headings: Headings, file: Spreadsheet, mapping: Mapping): Outline {
  const cells = file.header?.cells ?? [];
  const offered = headings.fields.filter((field) => isWritten(field) || mayBeKey(field));
  const found = cells.map((heading, index) => {
    const [only, other] = headings.find(mapping.columns ? (mapping.columns[index] ?? '') : heading);
    return only && !other && offered.includes(only) ? only : undefined;
  });
  const isUnique = (field?: Field): boolean => !!field?.unique || field?.type === 'sequence';
  const usual =
    found.find((field) => field?.path === ID) ??
    (mapping.suggestsKey ? found.find((it) => it && mayBeKey(it) && isUnique(it)) : undefined);
  const key = mapping.key === undefined ? usual : headings.find(mapping.key)[0];
  return {
    sheets: file.sheets,
    sheet: file.sheet,
    headings: cells,
    columns: found.map((field) => field?.path ?? ''),
    key: key?.path ?? '',
    fields: offered.map((field) => ({
      path: field.path,
      label: headings.labelOf(field),
      kind: field.kind,
      mayBeKey: mayBeKey(field),
    })),
  };
}

export function layoutOf(
  headings: Headings,
  header: Row | undefined,
  outline: Outline,
  mapping: Mapping,
): Layout {
  if (!mapping.columns) for (const heading of header?.cells ?? []) refuseTwofold(headings, heading);
  const mapped = columnsOf(headings, outline, mapping);
  if (!header || mapped.length === 0) {
    const labels = outline.fields.filter(({ path }) => !path.endsWith(ID)).map((it) => it.label);
    const message = `The file has no header row that names any of: ${labels.join(', ')}.`;
    throw new Refusal('invalid', message);
  }
  if (mapping.key) refuseKey(headings, header, mapped, mapping.key);

  const key = mapped.find(({ field }) => field.path === outline.key);
  const written = mapped.filter(({ field }) => isWritten(field));
  const lines = new Map<string, Column[]>();
  for (const column of written) {
    const { parent } = column.field;
    if (parent) lines.set(parent, [...(lines.get(parent) ?? []), column]);
  }
  const grouping = key ?? mapped.find(({ field }) => field.path === ID);
  const columns = mapped.filter((column) => isWritten(column.field) || column === grouping);
  const used = new Set(columns.map(({ index }) => index));
  const ignored = header.cells.filter((heading, index) => heading !== '' && !used.has(index));
  const own = written.filter(({ field }) => !field.parent);
  return { header, columns, own, lines, key, grouping, ignored };
}

function columnsOf(headings: Headings, outline: Outline, mapping: Mapping): Column[] {
  const columns = new Map<Field, Column>();
  for (const [index, path] of outline.columns.entries()) {
    const [field] = headings.find(path);
    if (!field) continue;
    const heading = outline.headings[index] || headings.labelOf(field);
    const twin = columns.get(field);
    if (twin) {
      const message = `The columns ${quoted(twin.heading)} and ${quoted(heading)} both stand for ${headings.labelOf(field)}. Leave one out.`;
      throw new Refusal('invalid', message, { field: field.path });
    }
    columns.set(field, { index, heading, field, notation: notationOf(field, heading, mapping) });
  }
  return [...columns.values()];
}

function refuseKey(headings: Headings, header: Row, mapped: Column[], name: string): void {
  refuseTwofold(headings, name);
  const [field] = headings.find(name);
  if (mapped.some((column) => column.field === field && mayBeKey(field))) return;
  const message =
    field && mayBeKey(field)
      ? `The header in row ${header.number} has no column for the key, ${field.label}.`
      : `There is no field named ${quoted(name)} that can be a key.`;
  throw new Refusal('invalid', message, { field: 'key' });
}

function refuseTwofold(headings: Headings, text: string): void {
  const paths = headings.find(text).map(({ path }) => path);
  if (paths.length <= 1) return;
  const message = `${quoted(text)} could be ${paths.join(' or ')}. Write one of those names.`;
  throw new Refusal('invalid', message);
}
