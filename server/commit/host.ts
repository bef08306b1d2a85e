import type { Host } from '#shared/engine/host';
import type { Core } from '../core';
import { historySince } from '../store/history';
import { lastNumber } from '../store/sequences';
import type { View } from './view';

/** The engine's host on the server. */
export function hostOn(view: View, core: Core): Host {
  return {
    app: view.config.app,
    limits: core.limits,
    now: new Date(core.now()).toISOString(),
    document: (id) => view.document(id),
    isTaken: async (id) => (await view.record(id)) !== undefined,
    query: (query) => view.query(query),
    person: (username) => view.config.users.get(username),
    lastNumber: (name) => view.read((sql) => lastNumber(sql, name), Number),
    // History grows only when its document changes, and the run has read that document.
    historySince: (id, version) => historySince(view.sql, id, version),
  };
}
