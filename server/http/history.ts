import { Readable } from 'node:stream';
import { LRUCache } from 'lru-cache';
import { maskChanges } from '#shared/access/mask';
import { rightsOn } from '#shared/access/rights';
import { notFound } from '#shared/engine/execute';
import type { App } from '#shared/model/app';
import type { Document } from '#shared/model/document';
import type { HistoryEntry } from '#shared/model/history';
import { publishedOf } from '../commit/config';
import type { Core } from '../core';
import { findApp } from '../store/apps';
import { findRecord } from '../store/documents';
import { historyThrough } from '../store/history';
import { messagesAbout } from '../store/messages';
import { messageFor, type ShownMessage } from './messages';
import type { Reading } from './reading';

interface History {
  readonly entries: AsyncIterable<Omit<HistoryEntry, 'device'>>;
  /** The labels of the removed fields and columns that the reader may see, by path. */
  readonly labels: Record<string, string>;
  readonly messages: ShownMessage[];
}

/** Reads history as far as a user's present rights reach. */
export class Histories {
  readonly #core: Core;
  readonly #formerApps = new LRUCache<number, App>({
    max: 50,
    fetchMethod: async (version) => {
      const record = await findApp(this.#core.database.reader, version);
      return record && publishedOf(record).app;
    },
  });

  constructor(core: Core) {
    this.#core = core;
  }

  /** As JSON, which is made only as fast as it is taken. */
  async read(reading: Reading, id: string): Promise<Readable> {
    const { app, type, user } = reading;
    const { database } = this.#core;
    const [record, filed] = await database.snapshot((sql) =>
      Promise.all([findRecord(sql, id), messagesAbout(sql, id)]),
    );
    const isReadable = record?.document.type === type.name && (!record.deleted || user.admin);
    const rights = isReadable && rightsOn(app, user, record.document);
    if (!rights) throw notFound(type);

    const labels = await this.#removedPaths(reading, record.document);
    const view = new Set([...rights.view, ...labels.keys()]);
    const entries = masked(historyThrough(database.reader, id, record.document.version), view);
    const messages = filed.map((message) => messageFor(user, message));
    const history = { entries, labels: Object.fromEntries(labels), messages };
    return Readable.from(jsonOf(history), { objectMode: false });
  }

  /** The app no longer says who may see a removed field, so the last version that had it does. */
  async #removedPaths({ type, user }: Reading, document: Document): Promise<Map<string, string>> {
    const labels = new Map<string, string>();
    const ledger = this.#core.committer.config.ledger[type.name] ?? {};
    for (const [path, { version }] of Object.entries(ledger)) {
      if (type.paths.has(path)) continue;
      const former = await this.#formerApps.fetch(version);
      const field = former?.types.get(type.name)?.paths.get(path);
      const isVisible = former && rightsOn(former, user, document)?.view.has(path);
      if (field && isVisible) labels.set(path, field.label);
    }
    return labels;
  }
}

async function* masked(
  history: AsyncIterable<HistoryEntry>,
  view: ReadonlySet<string>,
): History['entries'] {
  for await (const { device, changes, ...entry } of history) {
    yield { ...entry, changes: maskChanges(view, changes) };
  }
}

async function* jsonOf({ entries, labels, messages }: History): AsyncIterable<string> {
  yield `{"labels":${JSON.stringify(labels)},"messages":${JSON.stringify(messages)},"entries":[`;
  let separator = '';
  for await (const entry of entries) {
    yield separator + JSON.stringify(entry);
    separator = ',';
  }
  yield ']}';
}
