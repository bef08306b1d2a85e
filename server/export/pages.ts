import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, oneOf, type Filter, type Sort } from '#shared/filters/filter';
import type { Document } from '#shared/model/document';
import type { Connection } from '../store/database';
import { queryPage, sortKeysAfter, type Position } from '../store/queries';
import { openScratch } from '../store/scratch';

const PAGE = { documents: 100, keys: 1_000 };

/** `filter` and `sorts` are already confined to what the user may see. */
export interface Selection {
  readonly type: string;
  readonly filter: Filter;
  readonly sorts: readonly Sort[];
  readonly ids?: readonly string[];
}

/** No transaction stays open between pages, so a slow download holds nothing up. */
export async function* pagesOf(sql: Connection, selection: Selection): AsyncIterable<Document[]> {
  const { type, filter, sorts, ids } = selection;
  if (sorts.length > 0) return yield* withIds(sql, selection, sortedIds(sql, selection));
  if (ids) return yield* withIds(sql, selection, slices([...new Set(ids)]));
  for (let after: Position | undefined; ; await nextTurn()) {
    const page = await queryPage(sql, { type, filter, sorts, limit: PAGE.documents }, after);
    yield page.documents;
    if (page.documents.length < PAGE.documents && !page.isCut) return;
    after = page.end;
  }
}

function* slices(ids: readonly string[]): Iterable<string[]> {
  for (let at = 0; at < ids.length; at += PAGE.documents) yield ids.slice(at, at + PAGE.documents);
}

async function* withIds(
  sql: Connection,
  { type, filter }: Pick<Selection, 'type' | 'filter'>,
  pages: AsyncIterable<string[]> | Iterable<string[]>,
): AsyncIterable<Document[]> {
  for await (const ids of pages) {
    await nextTurn();
    const chosen = and(oneOf({ field: '_id', kind: 'text' }, ids), filter);
    const query = { type, filter: chosen, sorts: [], limit: ids.length };
    const { documents, isCut } = await queryPage(sql, query);
    // A page is cut in order of id, which is not the order that was asked for.
    const singly = ids.map((id) => [id]);
    if (isCut) yield* withIds(sql, { type, filter }, singly);
    else yield documents.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  }
}

/** Sorted once, on disk. Asking the store for each page would sort all documents each time. */
async function* sortedIds(sql: Connection, selection: Selection): AsyncIterable<string[]> {
  const { sorts, ids } = selection;
  const wanted = ids && new Set(ids);
  const keys = sorts.map((_sort, index) => `key${index}`);
  const order = keys.map(
    (key, at) => `${key} IS NULL, ${key} ${sorts[at]?.descending ? 'DESC' : ''}`,
  );
  const scratch = openScratch(`CREATE TABLE found (${keys.join()}, id);
    CREATE INDEX in_order ON found (${order.join()}, id)`);
  try {
    const add = scratch.prepare(`INSERT INTO found VALUES (${keys.map(() => '?').join()}, ?)`);
    for (let after = ''; ; await nextTurn()) {
      const positions = await sortKeysAfter(sql, { ...selection, limit: PAGE.keys }, after);
      for (const position of positions) {
        after = String(position.at(-1));
        if (!wanted || wanted.has(after)) add.run(position);
      }
      if (positions.length < PAGE.keys) break;
    }
    const sorted = scratch.prepare(`SELECT id FROM found ORDER BY ${order.join()}, id`).pluck();
    let page: string[] = [];
    for (const id of sorted.iterate()) {
      if (page.push(String(id)) < PAGE.documents) continue;
      yield page;
      page = [];
    }
    if (page.length > 0) yield page;
  } finally {
    scratch.close();
  }
}
