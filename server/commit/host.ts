import type { Host } from '#shared/engine/host';
import type { Core } from '../core';
import { historySince } from '../store/history';
import { lastNumber } from '../store/sequences';
import { timestamp } from '../timestamp';
import { Outside } from './outside';
import type { RunIdentity } from './run-effects';
import type { View } from './view';

export interface ServerHost extends Host {
  readonly server: Outside;
}

/** The engine's host on the server. */
export function hostOn(view: View, core: Core, run: RunIdentity): ServerHost {
  const now = (view.attempts.now ??= timestamp(core));
  return {
    app: view.config.app,
    limits: core.limits,
    now,
    server: new Outside(core, view, run, now),
    document: (id) => view.document(id),
    isTaken: async (id) => (await view.record(id)) !== undefined,
    query: (query) => view.search(core.searches.forRules(view), query, core.limits),
    person: (username) => view.config.users.get(username),
    lastNumber: (name) => view.read((sql) => lastNumber(sql, name), Number),
    // History grows only when its document changes, and the run has read that document.
    historySince: (id, version) => historySince(view.sql, id, version),
  };
}
