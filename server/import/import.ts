import { countOf, type Outline, type RefusedRow, type Tally } from '#shared/model/import';
import type { Limits } from '#shared/model/limits';
import { Refusal } from '#shared/model/problem';
import { textOf } from './cells';
import { bodyOf } from './body';
import { layoutOf, outlineOf, type Layout, type Mapping } from './columns';
import { Entries, type Entry } from './entries';
import { settleHeader } from './header';
import type { Headings } from './headings';
import { openSpreadsheet, type Spreadsheet } from './spreadsheet';
import { isFence, type Table } from './table';

/** How much is held ready for a destination to take from. */
const READY = { entries: 200, characters: 1_000_000 };

/** So that the answer stays small, whatever the file. */
const MAX_REFUSALS_LISTED = 10_000;

/** Deals with some entries from the start of the list, at least one, and counts those. */
export type Take = (entries: readonly [Entry, ...Entry[]]) => Promise<Tally>;

/** Where the rows of a file go. */
export interface Destination {
  readonly headings: Headings;
  open(layout: Layout): Promise<Take>;
}

/** Hears how an import gets on. Once `signal` is aborted, nothing more is taken. */
export interface Watcher {
  readonly signal?: AbortSignal;
  onOutline?(outline: Outline, file: Spreadsheet): void;
  onSurvey?(total: number, layout: Layout): void;
  onPart?(part: Tally, entries: readonly Entry[]): void | Promise<void>;
}

export interface Import {
  readonly path: string;
  readonly limits: Limits;
  readonly mapping: Mapping;
  readonly destination: Destination;
  readonly watcher?: Watcher;
}

export interface Report extends Tally {
  readonly ignored: readonly string[];
  readonly sheet?: string;
}

export type Result = 'created' | 'updated' | 'unchanged' | RefusedRow;

export function tallyOf(results: readonly Result[] = []): Tally {
  const tally: Tally = { created: 0, updated: 0, unchanged: 0, refused: [] };
  for (const result of results) {
    if (typeof result === 'string') tally[result] += 1;
    else tally.refused.push(result);
  }
  return tally;
}

export function addTo(total: Tally, part: Tally, maxListed: number): void {
  for (const count of ['created', 'updated', 'unchanged'] as const) total[count] += part[count];
  const listed = part.refused.slice(0, maxListed - total.refused.length);
  total.refused.push(...listed);
  total.moreRefused = (total.moreRefused ?? 0) + part.refused.length - listed.length || undefined;
}

/** Reads the file twice. Whatever is wrong with it as a whole is refused before any write. */
export async function importFile(request: Import): Promise<Report> {
  const { limits, mapping, destination, watcher } = request;
  const { headings } = destination;
  const wishes = { sheet: mapping.sheet, scoreOf: headings.scoreOf };
  const file = await openSpreadsheet(request.path, limits, wishes);
  let entries: Entries | undefined;
  try {
    const header = await settleHeader(file, headings.scoreOf, mapping.header);
    const outline = outlineOf(headings, { ...file, header }, mapping);
    watcher?.onOutline?.(outline, file);
    const layout = layoutOf(headings, header, outline, mapping);
    const { rows, lastRow } = await survey(request, file.table, layout);
    entries = new Entries(file.table, layout, limits, lastRow);
    const count = layout.lines.size > 0 ? await entries.gather(watcher?.signal) : rows;
    watcher?.onSurvey?.(count, layout);
    const total = await takeAll(entries, await destination.open(layout), watcher);
    return { ...total, ignored: layout.ignored, sheet: file.sheet };
  } finally {
    entries?.close();
    file.close();
  }
}

/** Settles each column's notation. */
async function survey(
  { limits, watcher }: Import,
  table: Table,
  layout: Layout,
): Promise<{ rows: number; lastRow: number }> {
  const noted = layout.columns.filter(({ notation }) => notation);
  let [rows, lastRow] = [0, 0];
  for await (const row of bodyOf(table, layout.header)) {
    watcher?.signal?.throwIfAborted();
    if ((rows += 1) > limits.importRows) {
      throw new Refusal('too_large', `An import may hold at most ${limits.importRows} rows.`);
    }
    if (!isFence(row)) lastRow = row.number;
    for (const column of noted) {
      // A true number or date says nothing of how the texts beside it are written.
      if (!row.typed?.[column.index]) column.notation?.observe(textOf(column, row), row.number);
    }
  }
  for (const { notation } of noted) notation?.decide();
  return { rows, lastRow };
}

async function takeAll(entries: Entries, take: Take, watcher?: Watcher): Promise<Tally> {
  const total = tallyOf();
  const ready: Entry[] = [];
  let characters = 0;
  async function takeSome(): Promise<void> {
    watcher?.signal?.throwIfAborted();
    const part = await take(ready as [Entry]);
    const taken = ready.splice(0, countOf(part));
    for (const entry of taken) characters -= sizeOf(entry);
    addTo(total, part, MAX_REFUSALS_LISTED);
    await watcher?.onPart?.(part, taken);
  }

  for await (const entry of entries.all()) {
    ready.push(entry);
    characters += sizeOf(entry);
    while (ready.length >= READY.entries || characters >= READY.characters) await takeSome();
  }
  while (ready.length > 0) await takeSome();
  return total;
}

function sizeOf({ rows }: Entry): number {
  let size = 0;
  for (const { cells } of rows) for (const cell of cells) size += cell.length + 1;
  return size;
}
