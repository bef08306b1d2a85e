import type { Host } from '#shared/engine/host';
import { matcher } from '#shared/filters/match';
import { sortDocuments } from '#shared/filters/sort';
import type { Document } from '#shared/model/document';
import { DEFAULT_LIMITS } from '#shared/model/limits';
import type { FormSource } from '../../session/form-source';

/** Enough for the engine to work out a form. `shown` takes the place of the document with its id. */
export function hostOver(source: FormSource, shown?: Document): Host {
  const { app, people } = source;
  return {
    app,
    limits: DEFAULT_LIMITS,
    now: new Date().toISOString(),
    document: async (id) => (id === shown?.id ? shown : source.document(id)),
    isTaken: async () => false,
    query: async ({ type, filter, sorts, limit }) =>
      sortDocuments(source.documents(type).filter(matcher(filter)), sorts).slice(0, limit),
    person: (username) => people.get(username),
    lastNumber: async () => 0,
    historySince: async () => [],
  };
}
