import type { App, DocumentType } from '#shared/model/app';
import { Refusal } from '#shared/model/problem';
import type { User } from '#shared/model/user';
import type { Plan } from '../commit/committer';
import type { Core } from '../core';
import { indexField } from '../store/queries';
import { headerScoreFor, layoutOf, type Layout } from './columns';
import { openCsv } from './csv';
import { namingFields } from './finder';
import { Keys } from './keys';
import type { Hints } from './notation';
import { importAlone, importRows, tallyOf, type Job, type Tally } from './rows';
import { findHeader, isFence, type Row, type Table } from './table';

/** One transaction's worth: enough to share the cost of a flush, and soon over for those waiting. */
const CHUNK = { rows: 200, characters: 1_000_000 };

/** So that the answer stays small, whatever the file. */
const MOST_REFUSALS_LISTED = 10_000;

export interface Import extends Hints {
  readonly app: App;
  readonly type: DocumentType;
  readonly user: User;
  readonly path: string;
  /** The field by which rows find the documents that they update. */
  readonly key?: string;
  readonly resendKey?: Job['resendKey'];
  /** Commits one part. A resend gets each part's first tally, and so falls into the same parts. */
  commit(plan: Plan<Tally>, part: number): Promise<Tally>;
}

export interface Report extends Tally {
  readonly moreRefused?: number;
  readonly ignored: readonly string[];
}

/** Reads the file twice. Whatever is wrong with it as a whole is refused before any write. */
export async function importFile(core: Core, request: Import): Promise<Report> {
  const { type, user, resendKey } = request;
  const scoreOf = headerScoreFor(type);
  const table = await openCsv(request.path, core.limits, scoreOf);
  const layout = layoutOf(type, (await findHeader(table, scoreOf)).header, request);
  const lastRow = await survey(core, table, layout);
  await indexLookups(core, request, layout);

  const job = { core, username: user.username, type: type.name, layout, lastRow, resendKey };
  const total = tallyOf([]);
  let refusals = 0;
  for await (const tally of commitParts(request, job, table)) {
    for (const count of ['created', 'updated', 'unchanged'] as const) total[count] += tally[count];
    total.refused.push(...tally.refused.slice(0, MOST_REFUSALS_LISTED - total.refused.length));
    refusals += tally.refused.length;
  }
  const moreRefused = refusals - total.refused.length || undefined;
  return { ...total, moreRefused, ignored: layout.ignored };
}

/** In the order of the file: a chunk at a time, broken up around rows that must leave the lock. */
async function* commitParts({ commit }: Import, job: Job, table: Table): AsyncIterable<Tally> {
  const keys = new Keys(job.layout.key);
  let part = 0;
  for await (const chunk of chunksOf(table, job.layout)) {
    const rows = keys.mark(chunk);
    while (rows.length > 0) {
      const tally = await commit(async () => importRows(job, rows), (part += 1));
      yield tally;
      rows.splice(0, tally.created + tally.updated + tally.unchanged + tally.refused.length);
      const leaver = rows.shift();
      if (leaver) yield await commit(importAlone(job, leaver), (part += 1));
    }
  }
}

/** Settles each column's notation, and gives the number of the last row. */
async function survey({ limits }: Core, table: Table, layout: Layout): Promise<number> {
  let [count, lastRow] = [0, 0];
  for await (const rows of chunksOf(table, layout)) {
    if ((count += rows.length) > limits.importRows) {
      throw new Refusal('too_large', `An import may hold at most ${limits.importRows} rows.`);
    }
    lastRow = rows.findLast((row) => !isFence(row))?.number ?? lastRow;
    for (const { index, notation } of layout.columns) {
      for (const { cells, number } of rows) notation?.observe(cells[index] ?? '', number);
    }
  }
  for (const { notation } of layout.columns) notation?.decide();
  return lastRow;
}

/** Without these indexes each row would search every document. */
async function indexLookups(core: Core, { app }: Import, layout: Layout): Promise<void> {
  const targets = layout.columns.flatMap(({ field }) =>
    field.type === 'reference' ? (app.types.get(field.to) ?? []) : [],
  );
  const fields = [...targets.flatMap(namingFields), ...(layout.key ? [layout.key.field] : [])];
  await core.committer.write(async ({ sql }) => {
    for (const { name, kind } of fields) await indexField(sql, { field: name, kind });
  });
}

async function* chunksOf(table: Table, { header }: Layout): AsyncIterable<Row[]> {
  const headings = header.cells.join();
  let rows: Row[] = [];
  let characters = 0;
  for await (const row of table()) {
    const text = row.cells.join();
    // Files that were pasted together repeat their header.
    if (row.number <= header.number || text === headings) continue;
    rows.push(row);
    characters += text.length;
    if (rows.length < CHUNK.rows && characters < CHUNK.characters) continue;
    yield rows;
    [rows, characters] = [[], 0];
  }
  if (rows.length > 0) yield rows;
}
