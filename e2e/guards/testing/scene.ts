import { once } from 'node:events';
import { createServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { planDeviceCommand } from '../../../server/commit/commands';
import { startPeer } from '../../../server/effects/testing/peer';
import { upload } from '../../../server/files/testing/evidence';
import { Client, pathOf } from '../../../server/testing/client';
import { startTestServer } from '../../../server/testing/server';
import { markedApp } from './app';
import { mark } from './marks';

const USERS = {
  outsider: ['staff'],
  viewer: ['staff', 'viewers'],
  owner: ['staff'],
  supervisor: ['staff', 'supervisors'],
  signedOut: { admin: true },
  deactivated: { admin: true },
  spare: ['staff'],
};

/** Stands for a database and a mail server that are out of order. */
async function portThatHangsUp() {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

/** A server with every mark in its place, and a client for each role. */
export async function openScene() {
  const peer = await startPeer(({ headers }) => ({
    body: [{ code: 'fed', echo: headers.authorization }],
  }));
  const port = await portThatHangsUp();
  const server = await startTestServer({ users: USERS, reach: { allowHosts: [peer.host] } });
  const [admin, owner, supervisor] = ['admin', 'owner', 'supervisor'].map(server.as);
  const app = markedApp(peer.url);
  const mail = {
    host: '127.0.0.1',
    port,
    security: 'none',
    username: 'docket',
    from: 'docket@example.test',
  };
  await admin.call('PUT', '/secrets/key', { value: `${mark('secret')}-and-more` });
  await admin.call('PUT', '/secrets/erpUrl', {
    value: `postgres://erp:${mark('connectionUrl')}@127.0.0.1:${port}/erp`,
  });
  await admin.publish(app);

  const safe = await admin.create('safe', { code: mark('safe') });
  await admin.call('POST', `${pathOf(safe)}/comments`, { text: mark('safeComment') });
  const paper = await upload(owner, mark('paper'));
  const contract = await upload(admin, mark('contract'), mark('contractName'));
  const job = await owner.create('job', {
    title: mark('title'),
    notes: mark('oldNotes'),
    papers: [paper],
  });
  // In one step, Yjs would keep the letters that the two marks share.
  for (const notes of [null, mark('notes')]) await owner.edit(job, { notes });
  await owner.call('POST', `${pathOf(job)}/comments`, { text: mark('comment') });
  await supervisor.edit(job, { margin: mark('oldMargin') });
  const planted = await admin.edit(job, {
    ...{ margin: mark('margin'), plan: mark('plan'), contract: [contract], safe: safe.id },
    items: [{ text: mark('line'), cost: mark('column') }],
    offers: [{ text: mark('offer') }],
  });
  const second = await owner.create('job', { title: 'Second' });
  await supervisor.edit(second, { margin: 'A little' });

  const command = {
    id: 'entry',
    kind: 'edit',
    type: 'job',
    document: job.id,
    fields: { notes: mark('entry'), count: 'many' },
  };
  await server.core.committer.run(
    planDeviceCommand(server.core, { command, username: 'owner', device: 'tablet' }),
  );
  const filter = {
    type: 'job',
    name: 'Mine',
    query: '',
    onlyMine: true,
    filters: {},
    order: { by: 'title', descending: false },
  };
  await owner.call('PUT', '/saved-filters/mine', { ...filter, query: mark('savedFilter') });
  const { link } = (await supervisor.act(job, 'invite')).fields;
  const [visit] = (await admin.call('GET', `${pathOf(job)}/visitors`)).visitors;
  const run = await admin.call('POST', '/processes/nightly/runs', {
    parameters: { text: mark('trace') },
  });
  const bulk = await supervisor.call('POST', '/bulk/job/list?wait=false', { filter: '' });
  const held = await supervisor.call('POST', '/imports', `title,count\n${mark('margin')},many\n`);
  await server.settle();
  await admin.call('PUT', '/mail', { ...mail, password: mark('mailPassword') });
  await server.as('signedOut').call('POST', '/logout');
  await admin.call('PATCH', '/users/deactivated', { active: false });

  const others = { nobody: server.anonymous, visitor: new Client(server.url, link.split('#')[1]) };
  return {
    ...{ server, peer, app, mail, filter, second, safe, paper, contract, visit, run, bulk, held },
    job: planted,
    as: (role) => others[role] ?? server.as(role),
  };
}

/** Gives any answer, with its headers and body as they came. */
export async function ask({ url, token }, method, path, body, headers = {}) {
  const response = await fetch(`${url}/api${path}`, {
    method,
    headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
    body: typeof body === 'object' ? JSON.stringify(body) : body,
  });
  const bytes = Buffer.from(await response.arrayBuffer());
  return { status: response.status, headers: response.headers, bytes };
}
