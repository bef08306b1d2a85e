import { isDerived } from '#shared/fields/field';
import { parseValue } from '#shared/fields/parse';
import { typeNamed, type DocumentType } from '#shared/model/app';
import type { Command } from '#shared/model/command';
import type { Document, Values } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import { planCommand } from '../commit/commands';
import { tryLocked, type Plan, type Work } from '../commit/committer';
import { identified } from '../commit/identities';
import type { Core } from '../core';
import { newId } from '../ids';
import { readCell } from './cells';
import type { Column, Layout } from './columns';
import { Finder } from './finder';
import type { KeyedRow } from './keys';
import { isFence, quoted } from './table';

export interface Tally {
  created: number;
  updated: number;
  unchanged: number;
  readonly refused: { row: number; message: string }[];
}

/** One user's import of one file. */
export interface Job {
  readonly core: Core;
  readonly username: string;
  readonly type: string;
  readonly layout: Layout;
  readonly lastRow: number;
  /** The same for every resend of the request, if it has an Idempotency-Key. */
  readonly resendKey?: string;
}

/** What came of one row. */
type RowResult = 'created' | 'updated' | 'unchanged' | Tally['refused'][number];

export function tallyOf(results: readonly RowResult[]): Tally {
  const tally: Tally = { created: 0, updated: 0, unchanged: 0, refused: [] };
  for (const result of results) {
    if (typeof result === 'string') tally[result] += 1;
    else tally.refused.push(result);
  }
  return tally;
}

/** Takes rows under the lock, where each sees those before it, up to the first that must leave. */
export function importRows(job: Job, rows: readonly KeyedRow[]): Work<Tally> {
  return async (transaction) => {
    const results: RowResult[] = [];
    for (const row of rows) {
      const done = await tryLocked(transaction, planRow(job, row));
      if (!done) break;
      results.push(done.value);
    }
    return tallyOf(results);
  };
}

/** For a row whose triggers call out, run a script or wait for another run. */
export function importAlone(job: Job, row: KeyedRow): Plan<Tally> {
  const plan = planRow(job, row);
  return async (view) => {
    const write = await plan(view);
    return async (transaction) => tallyOf([await write(transaction)]);
  };
}

/** Each row is a command like any other (G5), and the same command in every attempt. */
function planRow(job: Job, row: KeyedRow): Plan<RowResult> {
  const { core, username, type, resendKey } = job;
  const fresh = identified(
    core,
    { kind: 'create', type },
    resendKey && `${resendKey}${row.number}`,
  );
  return async (view) => {
    const user = view.config.users.get(username);
    if (!user?.active) throw new Refusal('unauthorized', 'This account is no longer active.');
    let command: Command;
    try {
      command = await commandFor(job, row, new Finder(view, user), fresh);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return async () => ({ row: row.number, message: error.message });
    }
    const write = await planCommand(core, { command, username, cause: 'Import' })(view);
    return async (transaction) => {
      const { verdict, isChanged } = await write(transaction);
      if (verdict.problem) return { row: row.number, message: verdict.problem.message };
      if (command.kind === 'create') return 'created';
      return isChanged ? 'updated' : 'unchanged';
    };
  };
}

/** `fresh` is the command for a row that makes a new document, as yet without values. */
async function commandFor(
  job: Job,
  row: KeyedRow,
  finder: Finder,
  fresh: Command,
): Promise<Command> {
  const { cells } = row;
  const { columns, key } = job.layout;
  refuseMisfit(job, row);
  const type = typeNamed(finder.config.app, job.type);
  const existing = key && (await documentFor(job, type, key, cells[key.index] ?? '', finder));

  const fields: Values = {};
  for (const column of columns) {
    const { field, index } = column;
    const text = cells[index] ?? '';
    // An empty cell clears a field, but not one with a default: a second import would undo that.
    const isSkipped = text === '' && (!existing || field.default !== undefined);
    if (!isSkipped && !isDerived(field)) fields[field.name] = await readCell(column, text, finder);
  }
  return existing
    ? { ...fresh, kind: 'edit', document: existing.id, fields }
    : { ...fresh, fields };
}

function refuseMisfit({ layout, lastRow }: Job, row: KeyedRow): void {
  const { number, cells, twin } = row;
  if (isFence(row)) {
    throw new Refusal('invalid', 'This is the fence of a Markdown code block, not a document.');
  }
  if (twin !== undefined) {
    throw new Refusal(
      'invalid',
      `Row ${twin} has the same ${layout.key?.heading}. Keep one of the two.`,
    );
  }
  if (cells.slice(layout.header.cells.length).some((cell) => cell !== '')) {
    const message =
      'The row has more cells than the header. Quote a cell that holds the separator.';
    throw new Refusal('invalid', message);
  }
  if (number !== lastRow) return;
  const [first = '', ...rest] = cells.filter((cell) => cell !== '');
  if (/^(grand )?totals?:?$/i.test(first) && !rest.some((cell) => /\p{L}/u.test(cell))) {
    const message = "The last row looks like the sheet's totals. If it is a document, move it up.";
    throw new Refusal('invalid', message);
  }
}

/** Undefined means that the row is a new document. */
async function documentFor(
  { core }: Job,
  type: DocumentType,
  key: Column,
  text: string,
  finder: Finder,
): Promise<Document | undefined> {
  const { field, heading } = key;
  if (text === '' && isDerived(field)) return undefined;
  if (text === '') throw new Refusal('invalid', `${heading} is the key, and may not be empty.`);

  const parsing = { timezone: finder.config.app.timezone, limits: core.limits, newLineId: newId };
  const value = parseValue(field, await readCell(key, text, finder), parsing);
  const [only, other] = await finder.holders(type, field, value);
  const described = `${type.label.toLowerCase()} has ${heading} ${quoted(text)}`;
  if (other) throw new Refusal('invalid', `More than one ${described}.`);
  // A new document would get another key, so that every import would add it again.
  if (!only && isDerived(field)) {
    throw new Refusal('invalid', `No ${described}. Leave it empty to add a new one.`);
  }
  return only;
}
