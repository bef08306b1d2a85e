import { createHash } from 'node:crypto';
import * as z from 'zod';
import { guardFor } from '#shared/access/guard';
import { ExpressionError } from '#shared/expressions/errors';
import { bindFilter } from '#shared/filters/bind';
import { checkFilter } from '#shared/filters/check';
import { ALL, and, type Filter, type Sort } from '#shared/filters/filter';
import { searchOf } from '#shared/filters/search';
import { parseSort } from '#shared/filters/sort';
import type { DocumentType } from '#shared/model/app';
import { Refusal } from '#shared/model/problem';
import type { Core } from '../core';
import { countByStatus, queryPage, type Position } from '../store/queries';
import { timestamp } from '../timestamp';
import { restForm, visibleTo, type Reading, type RestDocument } from './reading';

export const flag = z.stringbool().optional();

export const listQuery = z.strictObject({
  filter: z.string().optional().describe('Such as: total > 100 AND status = "draft"'),
  search: z.string().max(200).optional().describe('Words that must each be in some field.'),
  sort: z.string().optional().describe('Such as: -total,title'),
  limit: z.coerce.number().int().min(1).max(1_000).default(100),
  cursor: z.string().optional().describe('The "next" of the page before.'),
  count: flag,
  meta: flag,
});

export interface List {
  readonly documents: RestDocument[];
  readonly next: string | null;
  readonly count?: number;
  readonly byStatus?: Record<string, number>;
}

export async function listDocuments(
  core: Core,
  reading: Reading,
  query: z.output<typeof listQuery>,
): Promise<List> {
  const { app, type, user } = reading;
  const { limit } = query;
  const { filter, sorts } = narrowingOf(core, reading, query);
  const after = query.cursor ? readCursor(query.cursor, type, sorts) : undefined;

  return core.searches.snapshot(user.username, async (sql) => {
    // One more than was asked for tells whether there is a next page.
    const search = { type: type.name, filter, sorts, limit: limit + 1 };
    const page = await queryPage(sql, search, after);
    const shown = page.documents.slice(0, limit);
    const hasMore = page.isCut || page.documents.length > limit;
    const end = hasMore ? page.positionAt(shown.length - 1) : undefined;
    const counts = query.count ? await countByStatus(sql, type.name, filter) : undefined;
    return {
      documents: shown
        .flatMap((document) => visibleTo(app, user, document) ?? [])
        .map((masked) => restForm(masked, query.meta)),
      next: end ? writeCursor(end, type, sorts) : null,
      count: counts && [...counts.values()].reduce((sum, count) => sum + count, 0),
      byStatus: counts && Object.fromEntries(counts),
    };
  });
}

/** A caller's filter, search and sort, confined to what they may see (G6). */
export function narrowingOf(
  core: Core,
  reading: Reading,
  query: { filter?: string; search?: string; sort?: string },
): { filter: Filter; sorts: Sort[] } {
  const { app, type, user } = reading;
  const guard = guardFor(app, type, user);
  const asked = askedFilter(core, reading, query.filter);
  const sorts = explained('sort', () => parseSort(query.sort ?? '', type));
  return {
    filter: guard.filter(and(asked, searchOf(type, query.search))),
    sorts: sorts.map(guard.sort),
  };
}

/** Binds a filter that a caller wrote, or refuses it with the place of its fault. */
function askedFilter(core: Core, reading: Reading, source?: string): Filter {
  return explained('filter', () => filterOf(core, reading, source));
}

function filterOf(core: Core, { app, type, user }: Reading, source = ''): Filter {
  if (source.trim() === '') return ALL;
  const { types, timezone } = app;
  const { problems } = checkFilter(source, type, { types, roots: new Set(['USER', 'CLOCK']) });
  const [problem] = problems;
  if (problem) throw new ExpressionError(problem.message, problem);
  const now = timestamp(core);
  return bindFilter(source, type, { types, timezone, now, user });
}

function explained<T>(field: 'filter' | 'sort', read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    const message = `In the ${field}, at character ${error.from + 1}: ${error.message}`;
    throw new Refusal('invalid', message, { field });
  }
}

const cursorContent = z.tuple([z.string(), z.array(z.union([z.string(), z.number(), z.null()]))]);

/** A position means nothing in another order, so a cursor names the one that it came from. */
function orderKey(type: DocumentType, sorts: readonly Sort[]): string {
  const order = sorts.map(({ by, descending }) => [by.field, by.kind, descending]);
  const hash = createHash('sha256').update(JSON.stringify([type.name, order]));
  return hash.digest('base64url').slice(0, 8);
}

function writeCursor(position: Position, type: DocumentType, sorts: readonly Sort[]): string {
  return Buffer.from(JSON.stringify([orderKey(type, sorts), position])).toString('base64url');
}

function readCursor(cursor: string, type: DocumentType, sorts: readonly Sort[]): Position {
  try {
    const json = JSON.parse(Buffer.from(cursor, 'base64url').toString());
    const [order, position] = cursorContent.parse(json);
    if (order === orderKey(type, sorts) && position.length === sorts.length + 1) return position;
  } catch {
    // Refused below, like any other cursor that this list did not give out.
  }
  const message = 'The cursor must be the "next" of a page of this type, with the same sort.';
  throw new Refusal('invalid', message, { field: 'cursor' });
}
