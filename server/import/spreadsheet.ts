import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { Limits } from '#shared/model/limits';
import { Refusal } from '#shared/model/problem';
import { Ambiguity } from './ambiguity';
import { openCsv } from './csv';
import { byWidth, findHeader, quoted, type HeaderScore, type Row, type Table } from './table';
import { openWorkbook, type Sheet } from './xlsx/workbook';

export interface Spreadsheet {
  readonly format: 'csv' | 'xlsx';
  /** The names of a workbook's sheets, and of the one that is read. */
  readonly sheets: readonly string[];
  readonly sheet?: string;
  readonly table: Table;
  /** Undefined if the table is empty. */
  readonly header?: Row;
  close(): void;
}

interface Wishes {
  readonly sheet?: string;
  readonly scoreOf?: HeaderScore;
}

const SIGNATURES = { zip: '504b0304', compound: 'd0cf11e0' };

/** Opens a CSV or XLSX file, whatever its name. It needs nothing of an app or a server. */
export async function openSpreadsheet(
  path: string,
  limits: Limits,
  { sheet: wanted, scoreOf = byWidth }: Wishes = {},
): Promise<Spreadsheet> {
  const signature = (await buffer(createReadStream(path, { end: 3 }))).toString('hex');
  if (signature === SIGNATURES.compound) {
    const message = 'This is an old XLS file, or it has a password. Save it as XLSX, without one.';
    throw new Refusal('invalid', message);
  }
  if (signature !== SIGNATURES.zip) {
    const table = await openCsv(path, limits, scoreOf);
    const { header } = await findHeader(table, scoreOf);
    return { format: 'csv', sheets: [], table, header, close: () => undefined };
  }

  const { sheets, close } = await openWorkbook(path, limits);
  try {
    const { name, table } =
      wanted === undefined ? await bestSheet(sheets, scoreOf) : sheetNamed(sheets, wanted);
    const { header } = await findHeader(table, scoreOf);
    const names = sheets.filter((it) => !it.isHidden || it.name === name).map((it) => it.name);
    return { format: 'xlsx', sheets: names, sheet: name, table, header, close };
  } catch (error) {
    close();
    throw error;
  }
}

function sheetNamed(sheets: readonly Sheet[], wanted: string): Sheet {
  const sheet = sheets.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (sheet) return sheet;
  const names = sheets.map(({ name }) => quoted(name)).join(', ');
  const message = `The file has no sheet named ${quoted(wanted)}. It has ${names}.`;
  throw new Refusal('invalid', message, { field: 'sheet' });
}

/** The visible sheet with the best header. Two that are as good are a question. */
async function bestSheet(sheets: readonly Sheet[], scoreOf: HeaderScore): Promise<Sheet> {
  const scores = new Map<Sheet, number>();
  for (const sheet of sheets) {
    if (!sheet.isHidden) scores.set(sheet, (await findHeader(sheet.table, scoreOf)).score);
  }
  const best = Math.max(...scores.values());
  const rivals = sheets.filter((sheet) => scores.get(sheet) === best);
  const [first] = rivals;
  if (!first) throw new Refusal('invalid', 'All the sheets of this file are hidden.');
  if (rivals.length === 1 || best === 0) return first;
  throw new Ambiguity({
    name: 'sheet',
    message: `The sheets ${rivals.map(({ name }) => quoted(name)).join(' and ')} fit equally well.`,
    answers: rivals.map(({ name }) => ({ value: name, label: name })),
  });
}
