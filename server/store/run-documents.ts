import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Document } from '#shared/model/document';
import type { Connection } from './database';
import { inPages } from './sizes';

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
  for (const run of runs) {
    for (let after: string | undefined = ''; after !== undefined; await nextTurn()) {
      const sizes: { id: string; bytes: number }[] = await sql.all(
        `SELECT id, octet_length(document) AS bytes FROM run_documents WHERE run = ? AND id > ?
          ORDER BY id LIMIT ${PAGE}`,
        ...[run, after],
      );
      for (const { first, last } of inPages(sizes)) {
        const rows = await sql.all<{ document: string }>(
          'SELECT document FROM run_documents WHERE run = ? AND id BETWEEN ? AND ? ORDER BY id',
          ...[run, first.id, last.id],
        );
        yield rows.map(({ document }) => JSON.parse(document));
      }
      after = sizes[PAGE - 1]?.id;
    }
  }
}
