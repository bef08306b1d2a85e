import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Document } from '#shared/model/document';
import type { Connection } from './database';

const PAGE = 100;

export async function addDone(sql: Connection, run: string, document: Document): Promise<void> {
  const text = 'INSERT INTO run_documents VALUES (?, ?, ?) ON CONFLICT DO NOTHING';
  await sql.run(text, run, document.id, JSON.stringify(document));
}

/** As their turns left them, and not yet masked. */
export async function* documentsDoneBy(
  sql: Connection,
  runs: readonly string[],
): AsyncIterable<Document[]> {
  const text = `SELECT document FROM run_documents WHERE run = ? AND id > ? ORDER BY id LIMIT ${PAGE}`;
  for (const run of runs) {
    for (let after: string | undefined = ''; after !== undefined; await nextTurn()) {
      const rows = await sql.all<{ document: string }>(text, run, after);
      const page: Document[] = rows.map(({ document }) => JSON.parse(document));
      yield page;
      after = page[PAGE - 1]?.id;
    }
  }
}
