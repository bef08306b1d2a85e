import type { Rights } from '#shared/access/rights';
import type { Field } from '#shared/fields/field';
import { typeNamed, type App } from '#shared/model/app';
import { linesOf, type Document } from '#shared/model/document';
import type { Person, User } from '#shared/model/user';
import { Cells } from '#shared/reports/cells';
import { styleOf } from '#shared/reports/catalogue';
import { seenBy } from '#shared/reports/views';
import type { Connection } from '../store/database';
import { findDocument } from '../store/documents';

/** For each reference field or column that has something to show, the titles by id. */
export type Titles = ReadonlyMap<string, ReadonlyMap<string, string>>;

/**
 * A title is made of another document's fields, which a grant on the reference does not open (G6).
 * It shows as far as that document's type grants them to access groups of the same names.
 */
export async function titlesSeen(
  sql: Connection,
  app: App,
  visitor: User,
  { document, rights }: { document: Document; rights: Rights },
): Promise<Titles> {
  const titles = new Map<string, Map<string, string>>();
  for (const field of typeNamed(app, document.type).paths.values()) {
    if (field.type !== 'reference' || !rights.view.has(field.path)) continue;
    const byId = new Map<string, string>();
    for (const id of idsIn(document, field)) {
      const target = await findDocument(sql, id);
      byId.set(id, target ? titleSeen(app, visitor, target) : '');
    }
    if ([...byId.values()].some(Boolean)) titles.set(field.path, byId);
  }
  return titles;
}

function idsIn({ fields }: Document, { parent, name }: Field): Set<string> {
  const holders = parent ? linesOf(fields[parent]) : [fields];
  return new Set(holders.map((values) => values[name]).filter((id) => typeof id === 'string'));
}

function titleSeen(app: App, visitor: User, target: Document): string {
  const visit = visitor.visit && { ...visitor.visit, type: target.type, document: target.id };
  const user = { ...visitor, visit };
  const seen = seenBy(app, [user], target);
  if (!seen) return '';
  // It follows no further reference, and names nobody who works here.
  const person = (username: string): Person => ({ ...visitor, username, displayName: '' });
  const source = { ...seen, app, user, person, now: target.updatedAt, timezone: app.timezone };
  return new Cells(source, styleOf(app).locale, () => undefined).titleOf(seen.document);
}
