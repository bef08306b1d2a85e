import { hash } from 'node:crypto';
import { pathOf } from '../../testing/client';
import { startTestServer, type TestOptions } from '../../testing/server';

/** What a photo field holds for these bytes. It uploads nothing. */
export function photoOf(bytes: Uint8Array) {
  return { hash: hash('sha256', bytes), name: 'a.jpg', type: 'image/jpeg', size: bytes.length };
}

export async function upload(client, bytes: Uint8Array) {
  await client.call('POST', '/files?name=a.jpg', bytes);
  return photoOf(bytes);
}

export async function fetchBytes({ url, token }, path: string) {
  const headers = { connection: 'close', authorization: `Bearer ${token}` };
  const response = await fetch(`${url}/api${path}`, { headers });
  const bytes = Buffer.from(await response.arrayBuffer());
  return { status: response.status, headers: response.headers, bytes };
}

export function fetchReport(client, document, format = 'pdf', name = 'default') {
  return fetchBytes(client, `${pathOf(document)}/reports/${name}?format=${format}`);
}

/** Workers see neither `margin`, nor prices, nor `archive`. `finish` runs the given rules. */
export function jobsApp(rules: unknown[] = [], more = {}) {
  const items = [
    { name: 'text', type: 'text' },
    { name: 'price', type: 'decimal' },
  ];
  const job = {
    name: 'job',
    create: ['office'],
    fields: [
      { name: 'title', type: 'text' },
      { name: 'due', type: 'date' },
      { name: 'margin', type: 'text' },
      { name: 'notes', type: 'longText' },
      { name: 'items', type: 'lines', fields: items },
      { name: 'photos', type: 'photo' },
      ...['papers', 'archive'].map((name) => ({ name, type: 'file' })),
    ],
    statuses: [{ name: 'open' }, { name: 'done' }],
    accessGroups: [
      {
        name: 'worker',
        members: ['group:workers'],
        grants: [{ edit: '*', except: ['margin', 'items.price', 'archive'] }],
      },
      { name: 'office', members: ['group:office'], grants: [{ edit: '*' }] },
    ],
    actions: [{ name: 'finish', from: { open: ['worker', 'office'] }, to: 'done', rules }],
    ...more,
  };
  return { format: 1, userGroups: ['workers', 'office'], types: [job] };
}

export const JOB = {
  title: 'Roof',
  margin: 'Handsome',
  items: [{ text: 'Tiles', price: '1234.5' }],
};

export async function openJobs(app = jobsApp(), options: TestOptions = {}) {
  const users = { ann: ['workers'], olga: ['office'], sam: [] };
  const server = await startTestServer({ app, users, ...options });
  return { server, ann: server.as('ann'), olga: server.as('olga') };
}
