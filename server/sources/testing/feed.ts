import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { startPeer } from '../../effects/testing/peer';
import { startTestServer } from '../../testing/server';

export const PART = {
  name: 'part',
  fields: [
    { name: 'code', type: 'text' },
    { name: 'name', type: 'text' },
    { name: 'stock', type: 'integer' },
  ],
};

export const NOTE = { name: 'note', fields: [{ name: 'text', type: 'text' }] };

export const PUBLISH = { rule: 'publishToDocuments', type: 'part', key: 'code' };

export const note = (text) => ({ rule: 'createDocument', type: 'note', fields: { text } });

export const parts = (...codes) => codes.map((code) => ({ code, name: `Part ${code}` }));

export const manyParts = (count) => parts(...Array.from({ length: count }, (_, at) => `p${at}`));

export function appWith(
  connector,
  { on = { onPublish: [PUBLISH] }, source, ...rest } = {} as never,
) {
  const sources = [{ name: 'stock', connector, pipelines: ['main'], ...source }];
  return { format: 1, types: [PART, NOTE], pipelines: [{ name: 'main', on }], sources, ...rest };
}

/** What an admin does with one source of a server. */
export function deskAt(server, source = 'stock') {
  const path = `/sources/${source}`;
  const finished = async ({ id }) => {
    await server.settle();
    return server.admin.call('GET', `/runs/${id}`);
  };
  const post = (tail, body = {}) => server.admin.call('POST', path + tail, body);
  const valuesOf = async (type, name) =>
    (await server.admin.list(type)).map(({ fields }) => fields[name]);
  let notesRead = new Set();
  return {
    ...{ post, finished },
    crawl: async (body = {}) => finished(await post('/crawls', body)),
    failures: async () => (await server.admin.call('GET', `${path}/failures`)).failures,
    state: async () =>
      (await server.admin.call('GET', '/sources')).sources.find(({ name }) => name === source),
    codes: async () => (await valuesOf('part', 'code')).sort(),
    /** Those that are new since the last look. */
    async notes() {
      const all = await server.admin.list('note');
      const fresh = all.filter(({ id }) => !notesRead.has(id));
      notesRead = new Set(all.map(({ id }) => id));
      return fresh.map(({ fields }) => fields.text);
    },
  };
}

/** The counts of a crawl that are not zero. */
export function countsOf({ progress }) {
  const { phase, known, firstListing, listing, ...counts } = progress.crawl;
  return Object.fromEntries(Object.entries(counts).filter(([, count]) => count !== 0));
}

/** A server whose source `stock` lists `feed.items`, over HTTP. */
export async function openFeed(items, parts = {}, options = {}) {
  const feed = { items };
  const peer = await startPeer(() => ({ body: feed.items }));
  const connector = { kind: 'http', url: `${peer.url}/parts`, key: 'code' };
  const reach = { allowHosts: [peer.host] };
  const server = await startTestServer({ reach, ...options });
  const publish = (given) => server.admin.publish(appWith(connector, given));
  await publish(parts);
  return { feed, peer, server, connector, publish, ...deskAt(server) };
}

export async function scratchFolder() {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'docket-folder-')));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}
