import { parseValue, type Parsing } from '#shared/fields/parse';
import { sameValue } from '#shared/model/change';
import type { Line, Values } from '#shared/model/document';
import { isShownBy, readCell, textOf } from './cells';
import type { Column } from './columns';
import { refusalAt } from './entries';
import type { Finder } from './finder';
import { ID } from './headings';
import type { Row } from './table';

export interface LineReading {
  readonly columns: readonly Column[];
  /** As the user sees them. */
  readonly stored: readonly Line[];
  readonly finder: Finder;
  readonly parsing: Parsing;
  isHidden(column: Column): boolean;
  newId(row: Row): string;
}

interface Draft {
  readonly row: Row;
  readonly values: Values;
  id?: string;
}

/** A stored line keeps its id, and with that the columns and files that the sheet does not have. */
export async function readLines(
  rows: readonly Row[],
  reading: LineReading,
): Promise<Map<Line, Row>> {
  const { columns, stored } = reading;
  const ids = columns.find(({ field }) => field.name === ID);
  const byId = new Map(stored.map((line) => [line._id, line]));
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

  const unclaimed = new Set(stored.filter(({ _id }) => !claimed.has(_id)));
  pairAlike(drafts, unclaimed, columns);
  // Without ids in the sheet, what is left over on both sides is taken to be edits.
  const edited = ids ? [] : [...unclaimed].reverse();
  return new Map(
    drafts.map(({ row, id, values }) => {
      const _id = id ?? edited.pop()?._id ?? reading.newId(row);
      const before = byId.get(_id);
      const changed = Object.entries(values).filter(([name, it]) => !sameValue(before?.[name], it));
      return [{ ...Object.fromEntries(changed), _id }, row];
    }),
  );
}

async function valuesOf(row: Row, reading: LineReading, stored?: Line): Promise<Values> {
  const { columns, finder, parsing, isHidden } = reading;
  const values: Values = {};
  try {
    for (const column of columns) {
      const { field } = column;
      if (field.name === ID || isShownBy(stored?.[field.name], column, row)) continue;
      if (textOf(column, row) === '' && (field.default !== undefined || isHidden(column))) continue;
      values[field.name] = parseValue(field, await readCell(column, row, finder), parsing);
    }
  } catch (error) {
    throw refusalAt(row, error);
  }
  return values;
}

/** Gives a draft without an id the first stored line that says the same. */
function pairAlike(drafts: Draft[], unclaimed: Set<Line>, columns: readonly Column[]): void {
  const fields = columns.map(({ field }) => field).filter(({ name }) => name !== ID);
  // An empty cell matches whatever a default has filled in, so a second round leaves those out.
  for (const compared of [fields, fields.filter((field) => field.default === undefined)]) {
    const keyOf = (values: Values): string => JSON.stringify(compared.map((it) => values[it.name]));
    const alike = new Map<string, Line[]>();
    for (const line of [...unclaimed].reverse()) {
      const key = keyOf(line);
      const lines = alike.get(key) ?? [];
      lines.push(line);
      alike.set(key, lines);
    }
    for (const draft of drafts) {
      const line = draft.id ? undefined : alike.get(keyOf(draft.values))?.pop();
      if (!line) continue;
      draft.id = line._id;
      unclaimed.delete(line);
    }
  }
}
