import { hash } from 'node:crypto';
import { maskValues } from '#shared/access/mask';
import { rightsOn } from '#shared/access/rights';
import { isDerived, type Field } from '#shared/fields/field';
import { parseValue, type Parsing } from '#shared/fields/parse';
import { typeNamed, type DocumentType } from '#shared/model/app';
import type { Command } from '#shared/model/command';
import { linesOf, type Document, type Values } from '#shared/model/document';
import type { RefusedRow } from '#shared/model/import';
import type { Limits } from '#shared/model/limits';
import { id } from '#shared/model/name-schemas';
import { Refusal, type Problem } from '#shared/model/problem';
import { newId } from '../ids';
import { isShownBy, readCell, textOf } from './cells';
import type { Column, Layout } from './columns';
import { canonical, cutShort, refusalAt, RowRefusal, type Entry } from './entries';
import type { Finder } from './finder';
import { ID } from './headings';
import { readLines } from './lines';
import { endsBefore, quoted, type Row } from './table';

export interface Reader {
  readonly layout: Layout;
  readonly limits: Limits;
  readonly finder: Finder;
}

export interface Order {
  readonly command: Command;
  /** Puts what the engine refuses beside the row that caused it. */
  refusalOf(problem: Problem): RefusedRow;
}

/** `fresh` is the command for an entry that makes a new document, as yet without values. */
export async function orderFor(
  entry: Entry,
  reader: Reader,
  fresh: Command,
): Promise<Order | RefusedRow> {
  try {
    if (entry.fault) throw entry.fault;
    return await readOrder(entry, reader, fresh);
  } catch (error) {
    const { row, message } = refusalAt(entry.rows[0], error);
    return { row: row.number, message };
  }
}

async function readOrder({ rows }: Entry, reader: Reader, fresh: Command): Promise<Order> {
  const { layout, limits, finder } = reader;
  const { app } = finder.config;
  const [first] = rows;
  const type = typeNamed(app, fresh.type);
  const parsing = { timezone: app.timezone, limits, newLineId: newId };
  const target = layout.key && (await targetOf(type, layout.key, first, finder, parsing));
  const existing = typeof target === 'object' ? target : undefined;
  const view = existing && rightsOn(app, finder.user, existing)?.view;
  // Only what the user sees is ever compared with a cell (G6).
  const stored = existing && view ? maskValues(type, view, existing.fields) : {};
  const isHidden = ({ path }: Field): boolean => !view?.has(path);

  const fields: Values = {};
  for (const column of layout.own) {
    const { field } = column;
    const row = rowWithValue(column, rows);
    if (isShownBy(stored[field.name], column, row)) continue;
    // An empty cell clears a field, but not one with a default: a second import would undo that.
    if (textOf(column, row) === '' && (isHidden(field) || field.default !== undefined)) continue;
    if (endsBefore(row, column.index) && (stored[field.name] ?? null) !== null) {
      throw cutShort(row, column);
    }
    fields[field.name] = await readCell(column, row, finder);
  }

  const rowsOfLines = new Map<string | undefined, number>();
  for (const [name, columns] of layout.lines) {
    const newId = (row: Row): string =>
      hash('sha1', `${fresh.id} ${name} ${row.number}`).slice(0, 24);
    const others = [...(type.fields.get(name)?.columns?.values() ?? [])].filter(
      (field) => !isDerived(field) && columns.every((column) => column.field !== field),
    );
    const reading = { columns, others, finder, parsing, isHidden, newId };
    const lines = await readLines(rows, linesOf(stored[name]), reading);
    if (lines.size > 0 || view?.has(name)) fields[name] = [...lines.keys()];
    for (const [line, row] of lines) rowsOfLines.set(line._id, row.number);
  }

  const document = existing?.id ?? (typeof target === 'string' ? target : fresh.document);
  return {
    command: { ...fresh, kind: existing ? 'edit' : 'create', document, fields },
    refusalOf: ({ line, message }) => ({ row: rowsOfLines.get(line) ?? first.number, message }),
  };
}

/** A document's own value may stand in any of its rows, or in all. */
function rowWithValue(column: Column, rows: Entry['rows']): Row {
  if (rows.length === 1) return rows[0];
  const [first = rows[0], ...others] = rows.filter((row) => textOf(column, row) !== '');
  const differs = (row: Row): boolean =>
    textOf(column, row) !== textOf(column, first) &&
    canonical(column, row) !== canonical(column, first);
  const other = others.find(differs);
  if (!other) return first;
  const message = `${column.heading} is not the same as in row ${first.number}, which is of the same document.`;
  throw new RowRefusal(other, message);
}

/** The document to update, or the id for a new one, or undefined if any id will do. */
async function targetOf(
  type: DocumentType,
  key: Column,
  row: Row,
  finder: Finder,
  parsing: Parsing,
): Promise<Document | string | undefined> {
  const { field, heading } = key;
  const text = textOf(key, row);
  if (text === '' && (isDerived(field) || field.path === ID)) return undefined;
  if (text === '') throw new Refusal('invalid', `${heading} is the key, and may not be empty.`);
  if (field.path === ID) return targetWithId(type, text, finder);

  const value = parseValue(field, await readCell(key, row, finder), parsing);
  const [only, other] = await finder.holders(type, field, value);
  const described = `${type.label.toLowerCase()} has ${heading} ${quoted(text)}`;
  if (other) throw new Refusal('invalid', `More than one ${described}.`);
  // A new document would get another key, so that every import would add it again.
  if (!only && isDerived(field)) {
    throw new Refusal('invalid', `No ${described}. Leave it empty to add a new one.`);
  }
  return only;
}

async function targetWithId(
  type: DocumentType,
  text: string,
  finder: Finder,
): Promise<Document | string> {
  if (!id.safeParse(text).success) {
    throw new Refusal('invalid', `${quoted(text)} is not an id. Leave it empty to add a new one.`);
  }
  const found = await finder.withId(type, text);
  if (found || !(await finder.view.record(text))) return found ?? text;
  const message = `${quoted(text)} is the id of a document that is deleted, or out of your reach. Leave it empty to add a new one.`;
  throw new Refusal('conflict', message);
}
