import { pathsEverViewed } from '#shared/access/guard';
import type { Field } from '#shared/fields/field';
import { statusLabel } from '#shared/model/app';
import { linesOf, type Document, type Values } from '#shared/model/document';
import type { Core } from '../core';
import { visibleTo, type Reading } from '../http/reading';
import { headingsOf } from '../import/documents';
import { Finder, glance, indexLookups } from '../import/finder';
import { ID, STATUS } from '../import/headings';
import type { Sheet, Value } from './sheet';
import { Names, valueOf } from './values';

/** A row for each document or, if it has lines, for each line with the document's own values. */
export async function sheetOf(
  core: Core,
  { app, type, user }: Reading,
  pages: AsyncIterable<readonly Document[]>,
): Promise<Sheet> {
  const headings = headingsOf(type);
  const viewed = pathsEverViewed(app, type, user);
  const fields = headings.fields.filter(({ name, path, parent }) =>
    name === ID ? parent !== undefined && viewed.has(parent) : viewed.has(path),
  );
  const own = fields.filter(({ parent }) => !parent);
  const ofLines = fields.filter(({ parent }) => parent);
  const lists = new Set(ofLines.flatMap(({ parent }) => parent ?? []));
  const names = new Names();
  await indexLookups(core, fields);

  async function* rowsOf(document: Document, finder: Finder): AsyncIterable<Value[]> {
    async function cellsOf(some: Field[], values: Values, list?: string): Promise<Value[]> {
      const cells: Value[] = [];
      for (const field of some) {
        const value = field.parent === list ? values[field.name] : null;
        const isPointer = field.type === 'reference' && typeof value === 'string';
        cells.push(isPointer ? await names.of(value, field.to, finder) : valueOf(field, value));
      }
      return cells;
    }
    const start = [...(await cellsOf(own, document.fields)), statusLabel(type, document.status)];
    const lines = [...lists].flatMap((list) =>
      linesOf(document.fields[list]).map((line) => ({ list, line })),
    );
    if (lines.length === 0) yield [...start, ...ofLines.map(() => ''), document.id];
    for (const { list, line } of lines) {
      yield [...start, ...(await cellsOf(ofLines, line, list)), document.id];
    }
  }

  async function* rows(): AsyncIterable<Value[]> {
    for await (const page of pages) {
      // Rights are looked up for each page, since a download can outlast them (G6).
      const finder = Finder.of(glance(core), user.username);
      for (const stored of page) {
        const document = visibleTo(finder.config.app, finder.user, stored);
        if (document) yield* rowsOf(document, finder);
      }
    }
  }

  const titled = (some: Field[]): string[] => some.map((field) => headings.headingOf(field));
  const status = headings.find('Status').length === 0 ? 'Status' : STATUS;
  return {
    name: type.pluralLabel,
    timezone: app.timezone,
    headings: [...titled(own), status, ...titled(ofLines), ID],
    rows: rows(),
  };
}
