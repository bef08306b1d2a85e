import { v7 as uuid } from 'uuid';
import { isDerived } from '#shared/fields/field';
import { parseValue } from '#shared/fields/parse';
import { typeNamed, type DocumentType } from '#shared/model/app';
import type { Command } from '#shared/model/command';
import type { Document, Values } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import { planCommand } from '../commit/commands';
import { runLocked, type Work } from '../commit/committer';
import type { Core } from '../core';
import { readCell } from './cells';
import type { Column, Layout } from './columns';
import { Finder } from './finder';
import { quoted, type Row } from './table';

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
}

export function emptyTally(): Tally {
  return { created: 0, updated: 0, unchanged: 0, refused: [] };
}

/** Each row is a command like any other (G5). Under the lock, it sees the rows before it. */
export function importRows(job: Job, rows: readonly Row[]): Work<Tally> {
  const { core, username } = job;
  return async (transaction) => {
    const user = transaction.config.users.get(username);
    if (!user?.active) throw new Refusal('unauthorized', 'This account is no longer active.');
    const finder = new Finder(transaction.sql, transaction.config, user);
    const tally = emptyTally();

    for (const row of rows) {
      const command = await commandFor(job, row, finder).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        tally.refused.push({ row: row.number, message: error.message });
      });
      if (!command) continue;
      const plan = planCommand(core, { command, username, cause: 'Import' });
      const { verdict, isChanged } = await runLocked(transaction, plan);
      if (verdict.problem) {
        tally.refused.push({ row: row.number, message: verdict.problem.message });
      } else if (command.kind === 'create') tally.created += 1;
      else tally[isChanged ? 'updated' : 'unchanged'] += 1;
    }
    return tally;
  };
}

async function commandFor(job: Job, row: Row, finder: Finder): Promise<Command> {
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
  const kind = existing ? 'edit' : 'create';
  return { id: uuid(), kind, type: type.name, document: existing?.id ?? uuid(), fields };
}

function refuseMisfit({ layout, lastRow }: Job, { number, cells }: Row): void {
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

  const parsing = { timezone: finder.config.app.timezone, limits: core.limits, newLineId: uuid };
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
