import type { Scope } from '#shared/expressions/scope';
import type { Field } from '#shared/fields/field';
import type { App, DocumentType } from '#shared/model/app';
import type { Document, Json, Values } from '#shared/model/document';
import type { User } from '#shared/model/user';

/** A mock document's id is this and its type, so that a mock reference can be followed. */
export const MOCK = 'mock:';

/** Plausible values for every field, for a type that has no documents yet. */
export function mockScope(app: App, type: DocumentType | undefined, user: User, at: number): Scope {
  const now = new Date(at).toISOString();

  function valueOf(field: Field): Json {
    if (field.type === 'choice') return field.options[0]?.name ?? null;
    if (field.type === 'reference') return MOCK + field.to;
    if (field.type === 'user') return user.username;
    if (field.columns) {
      const columns = valuesOf(field.columns);
      return ['first', 'second'].map((_id) => ({ ...columns, _id }));
    }
    const byKind: Values = {
      text: `Sample ${field.label.toLowerCase()}`,
      integer: 3,
      decimal: '12.5',
      boolean: true,
      date: now.slice(0, 10),
      datetime: now,
    };
    return byKind[field.kind] ?? null;
  }

  function valuesOf(fields: ReadonlyMap<string, Field>): Values {
    return Object.fromEntries([...fields].map(([name, field]) => [name, valueOf(field)]));
  }

  function documentOf(given: DocumentType | undefined): Document | undefined {
    if (!given) return undefined;
    return {
      id: MOCK + given.name,
      type: given.name,
      status: given.initialStatus,
      version: 1,
      createdBy: user.username,
      createdAt: now,
      updatedAt: now,
      statusAt: now,
      fields: valuesOf(given.fields),
    };
  }

  return {
    types: app.types,
    timezone: app.timezone,
    now,
    user,
    document: documentOf(type),
    find: (id) => documentOf(app.types.get(id.slice(MOCK.length))),
  };
}
