import { stat } from 'node:fs/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { compileField } from '#shared/fields/field';
import { loosely } from '#shared/filters/keys';
import type { ConnectorOf } from '#shared/model/connectors';
import type { Json, Values } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import { Ambiguity } from '../../import/ambiguity';
import { bodyOf } from '../../import/body';
import { notationOf, type Notation } from '../../import/notation';
import { openSpreadsheet, type Spreadsheet } from '../../import/spreadsheet';
import {
  byWidth,
  endsBefore,
  isFence,
  looksLikeTotals,
  quoted,
  type Row,
} from '../../import/table';
import { Fence, refusalOf } from '../fence';
import { namesIn, type Found, type Lister } from './connector';

type Settings = ConnectorOf<'spreadsheet'>;

interface Column {
  readonly name: string;
  readonly index: number;
  readonly notation?: Notation;
}

const ROWS_BETWEEN_TURNS = 2_000;

const TOTALS = "It looks like the sheet's totals. If it is an item, move it up.";

export const listSpreadsheet: Lister<'spreadsheet'> = async function* (settings, { core }) {
  let file: Spreadsheet | undefined;
  try {
    const path = await (await Fence.of(core)).admit(settings.path);
    const stamp = await stampOf(path);
    const expected = new Set(expectedBy(settings).map(loosely));
    const scoreOf = (cells: readonly string[]): number =>
      new Set(cells.map(loosely).filter((cell) => expected.has(cell))).size + byWidth(cells);
    file = await openSpreadsheet(path, core.limits, { sheet: settings.sheet, scoreOf });
    const { table, header } = file;
    if (!header) throw new Refusal('invalid', 'The file is empty.');

    const columns = columnsOf(header, settings);
    await settleNotations(bodyOf(table, header), columns);
    const isShort = (row: Row): boolean => endsBefore(row, header.cells.length - 1);
    let last: Row | undefined;
    let isRagged = false;
    for await (const row of bodyOf(table, header)) {
      if (isFence(row)) continue;
      if (last) yield [foundIn(last, header, columns)];
      isRagged ||= last !== undefined && isShort(last);
      last = row;
    }
    if (last && isShort(last) && !isRagged && !looksLikeTotals(last)) {
      const message = `Only the last row, ${last.number}, has fewer cells than the header. The file may be cut off.`;
      throw new Refusal('failed', message);
    }
    if (last) {
      const found = foundIn(last, header, columns);
      yield [looksLikeTotals(last) ? { ...found, fault: TOTALS, isTotals: true } : found];
    }
    if (stamp !== (await stampOf(path))) {
      throw new Refusal('failed', 'The file changed while it was being read.');
    }
  } catch (error) {
    throw error instanceof Ambiguity ? askedOfSource(error) : refusalOf(error);
  } finally {
    file?.close();
  }
};

async function stampOf(path: string): Promise<string> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Refusal('invalid', `${quoted(path)} is not a file.`);
  return `${stats.size} ${stats.mtimeMs}`;
}

function expectedBy({ key, columns, numbers, dates }: Settings): string[] {
  return [key, columns, numbers, dates].flatMap((names) => namesIn(names));
}

/** A column that the settings name is found however it is spelled, and takes their spelling. */
function columnsOf({ cells }: Row, settings: Settings): Column[] {
  const names = [...cells];
  for (const name of expectedBy(settings)) {
    const index = cells.includes(name)
      ? cells.indexOf(name)
      : cells.findIndex((cell) => cell !== '' && loosely(cell) === loosely(name));
    const known = cells.filter(Boolean).map(quoted).join(', ');
    if (index < 0) {
      throw new Refusal('invalid', `The file has no column ${quoted(name)}. It has ${known}.`);
    }
    names[index] = name;
  }
  return names.flatMap((name, index) => {
    if (name === '') return [];
    if (names.indexOf(name) < index) {
      throw new Refusal('invalid', `The file has two columns named ${quoted(name)}.`);
    }
    return { name, index, notation: notationFor(name, settings) };
  });
}

function notationFor(name: string, settings: Settings): Notation | undefined {
  if (namesIn(settings.numbers).includes(name)) {
    return notationOf(compileField({ type: 'integer', name }), name, settings);
  }
  if (!namesIn(settings.dates).includes(name)) return undefined;
  return notationOf(compileField({ type: 'datetime', name }), name, settings);
}

/** A first reading, as in an import: one value may not show how its column is written. */
async function settleNotations(rows: AsyncIterable<Row>, all: readonly Column[]): Promise<void> {
  const columns = all.filter(({ notation }) => notation);
  if (columns.length === 0) return;
  for await (const { cells, typed, number } of rows) {
    for (const { index, notation } of columns) {
      if (!typed?.[index]) notation?.observe(cells[index] ?? '', number);
    }
    if (number % ROWS_BETWEEN_TURNS === 0) await nextTurn();
  }
  for (const { notation } of columns) notation?.decide();
}

function foundIn(row: Row, header: Row, columns: readonly Column[]): Found {
  const item: Values = {};
  let fault: string | undefined;
  for (const column of columns) {
    try {
      item[column.name] = valueIn(row, column);
    } catch (error) {
      item[column.name] = row.cells[column.index] ?? null;
      fault ??= refusalOf(error).message;
    }
  }
  // In a workbook no cell can slip into the next column.
  if (!row.typed && row.cells.slice(header.cells.length).some(Boolean)) {
    fault = 'It has more cells than the header. Quote a cell that holds the separator.';
  }
  return { item, place: `Row ${row.number}`, fault };
}

function valueIn({ cells, typed }: Row, { name, index, notation }: Column): Json {
  const text = cells[index] ?? '';
  const { number, moment, fault } = typed?.[index] ?? {};
  if (text === '') return null;
  if (fault) throw new Refusal('invalid', `${name} ${fault}.`);
  if (notation) return number ?? notation.read(moment ?? text).replace(/T00:00(:00)?$/, '');
  // A code that the sheet shows with leading zeros keeps them.
  return number && !/^0\d+$/.test(text) ? number : text;
}

function askedOfSource({ question: { name, message, answers } }: Ambiguity): Refusal {
  const ways = answers.map(({ value }) => quoted(value)).join(' or ');
  return new Refusal('invalid', `${message} Set the connector's "${name}" to ${ways}.`);
}
