import type { Field } from '#shared/fields/field';
import { parseValue, type Parsing } from '#shared/fields/parse';
import { sameValue } from '#shared/model/change';
import type { Line, Values } from '#shared/model/document';
import { isShownBy, readCell, textOf } from './cells';
import type { Column } from './columns';
import { cutShort, refusalAt } from './entries';
import type { Finder } from './finder';
import { ID } from './headings';
import { pairAlike, pairEdited, type Draft } from './pairing';
import { endsBefore, type Row } from './table';

export interface LineReading {
  readonly columns: readonly Column[];
  /** The columns of these lines that people fill in, and that the sheet does not have. */
  readonly others: readonly Field[];
  readonly finder: Finder;
  readonly parsing: Parsing;
  isHidden(field: Field): boolean;
  newId(row: Row): string;
}

/**
 * `stored` is as the user sees it. A stored line keeps its id, and with that the columns and files
 * that the sheet does not have.
 */
export async function readLines(
  rows: readonly Row[],
  stored: readonly Line[],
  reading: LineReading,
): Promise<Map<Line, Row>> {
  const { columns, others, isHidden } = reading;
  const byId = new Map(stored.map((line) => [line._id, line]));
  const drafts = await draftsIn(rows, byId, reading);
  const claimed = new Set(drafts.map(({ id }) => id));
  const unclaimed = new Set(stored.filter(({ _id }) => !claimed.has(_id)));
  const fields = columns.map(({ field }) => field).filter(({ name }) => name !== ID);
  pairAlike(drafts, unclaimed, fields);
  if (fields.length === columns.length) {
    const holdsMore = (line: Line): boolean =>
      fields.some(isHidden) ||
      others.some((it) => isHidden(it) || (line[it.name] ?? null) !== null);
    pairEdited(drafts, unclaimed, fields, { stored, holdsMore });
  }
  const [first] = columns;
  const bare = first && unclaimed.size > 0 && rows.find((row) => endsBefore(row, first.index));
  if (bare) throw cutShort(bare, first);

  return new Map(
    drafts.map(({ row, id: _id = reading.newId(row), values }) => {
      const before = byId.get(_id);
      const changed = Object.entries(values).filter(([name, it]) => !sameValue(before?.[name], it));
      const changes = Object.fromEntries(changed);
      const cleared = columns.find(
        ({ field, index }) => field.name in changes && endsBefore(row, index),
      );
      if (before && cleared) throw cutShort(row, cleared);
      return [{ ...changes, _id }, row];
    }),
  );
}

async function draftsIn(
  rows: readonly Row[],
  byId: ReadonlyMap<string, Line>,
  reading: LineReading,
): Promise<Draft[]> {
  const { columns } = reading;
  const ids = columns.find(({ field }) => field.name === ID);
  const claimed = new Set<string>();
  const drafts: Draft[] = [];
  for (const row of rows) {
    if (columns.every((column) => textOf(column, row) === '')) continue;
    // A row that was copied brings an id along that is not its own.
    const written = ids && textOf(ids, row);
    const id = written && !claimed.has(written) ? written : undefined;
    if (id) claimed.add(id);
    drafts.push({ row, id, values: await valuesOf(row, reading, byId.get(id ?? '')) });
  }
  return drafts;
}

async function valuesOf(row: Row, reading: LineReading, stored?: Line): Promise<Values> {
  const { columns, finder, parsing, isHidden } = reading;
  const values: Values = {};
  try {
    for (const column of columns) {
      const { field } = column;
      if (field.name === ID || isShownBy(stored?.[field.name], column, row)) continue;
      if (textOf(column, row) === '' && (field.default !== undefined || isHidden(field))) continue;
      values[field.name] = parseValue(field, await readCell(column, row, finder), parsing);
    }
  } catch (error) {
    throw refusalAt(row, error);
  }
  return values;
}
