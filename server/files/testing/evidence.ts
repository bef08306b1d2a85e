import { hash } from 'node:crypto';
import { planDeviceCommand } from '../../commit/commands';
import { startTestServer, type TestOptions } from '../../testing/server';

/** A job is its worker's, who never sees `contracts`. The office sees all. */
export function evidenceApp(change = () => undefined) {
  const job = {
    name: 'job',
    create: ['workers', 'office'],
    fields: [
      { name: 'worker', type: 'user', default: 'USER["name"]' },
      ...['files', 'copies', 'contracts'].map((name) => ({ name, type: 'file' })),
      {
        name: 'defects',
        type: 'lines',
        fields: ['photo', 'quote'].map((name) => ({ name, type: 'file' })),
      },
    ],
    statuses: [{ name: 'draft' }, { name: 'done' }],
    accessGroups: [
      {
        name: 'worker',
        members: ['field:worker'],
        grants: [{ edit: '*', except: ['contracts', 'defects.quote'] }],
      },
      { name: 'office', members: ['group:office'], grants: [{ edit: '*', delete: true }] },
    ],
    actions: [{ name: 'finish', from: { draft: ['worker', 'office'] }, to: 'done', rules: [] }],
  };
  change(job);
  return { format: 1, userGroups: ['workers', 'office'], types: [job] };
}

export const USERS = { ann: ['workers'], bob: ['workers'], olga: ['office'] };

/** What a field holds for this content. It uploads nothing. */
export function named(content, name = 'a.txt') {
  return { hash: hash('sha256', content), name, type: 'text/plain', size: content.length };
}

export function upload(client, content, name = 'a.txt') {
  return client.call('POST', `/files?name=${encodeURIComponent(name)}`, content);
}

export function download({ url, token }, file, query = '') {
  const headers = { connection: 'close', authorization: `Bearer ${token}` };
  return fetch(`${url}/api/files/${file.hash}${query}`, { headers });
}

export async function statusOf(client, file) {
  const response = await download(client, file);
  await response.arrayBuffer();
  return response.status;
}

export async function openEvidence(change?, options: TestOptions = {}) {
  const server = await startTestServer({ app: evidenceApp(change), users: USERS, ...options });
  let commands = 0;
  /** An edit as a tablet sends it. Its id is also that of its inbox entry. */
  async function sync(username, { type, id: document }, fields) {
    const command = { id: `command${(commands += 1)}`, kind: 'edit', type, document, fields };
    const plan = planDeviceCommand(server.core, { command, username, device: 'tablet' });
    return (await server.core.committer.run(plan)).verdict;
  }
  return { server, sync, ann: server.as('ann'), bob: server.as('bob'), olga: server.as('olga') };
}
