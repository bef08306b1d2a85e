import type { Host } from '#shared/engine/host';
import { matcher } from '#shared/filters/match';
import { sortDocuments } from '#shared/filters/sort';
import type { App } from '#shared/model/app';
import type { Document } from '#shared/model/document';
import { DEFAULT_LIMITS } from '#shared/model/limits';
import type { Person } from '#shared/model/user';

interface Holdings {
  readonly app: App;
  readonly people: ReadonlyMap<string, Person>;
  document(id: string): Document | undefined;
  documents(type: string): readonly Document[];
}

/** Lets the engine run over documents in memory. `shown` takes the place of the one with its id. */
export function hostOver(held: Holdings, shown?: Document): Host {
  const { app, people } = held;
  return {
    app,
    limits: DEFAULT_LIMITS,
    now: new Date().toISOString(),
    document: async (id) => (id === shown?.id ? shown : held.document(id)),
    isTaken: async (id) => held.document(id) !== undefined,
    query: async ({ type, filter, sorts, limit }) =>
      sortDocuments(held.documents(type).filter(matcher(filter)), sorts).slice(0, limit),
    person: (username) => people.get(username),
    lastNumber: async () => 0,
    historySince: async () => [],
  };
}
