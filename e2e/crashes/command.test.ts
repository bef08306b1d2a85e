import { beforeAll, expect, test } from 'vitest';
import { Client, pathOf } from '../../server/testing/client';
import { bundleVictim, openScene } from './testing/crash';

const note = (text) => ({ rule: 'createDocument', type: 'note', fields: { text: `"${text}"` } });
const listener = (name) => ({ name, kind: 'event', eventType: name, rules: [note(name)] });

/** An approval sets off one of everything, and a process that fails for good. */
function appFor(bank) {
  const call = (path) => ({ rule: 'restCall', url: bank + path, body: '{{NOW()}}' });
  const rules = [
    { rule: 'setField', field: 'count', value: 'F["count"] + 1' },
    { rule: 'emitEvent', eventType: 'immediate' },
    call('/pay'),
    { rule: 'emitEvent', eventType: 'delayed', delayInTransaction: true },
    { rule: 'sendEmail', to: 'ann@example.test', subject: 'Approved', body: 'It is paid.' },
  ];
  const start = (process) => ({ rule: 'runProcess', process });
  const order = {
    name: 'order',
    fields: [{ name: 'count', type: 'integer', default: 0 }],
    statuses: [{ name: 'draft' }, { name: 'approved' }],
    actions: [
      { name: 'approve', from: { draft: [] }, to: 'approved', rules },
      ...['immediate', 'delayed'].map(listener),
    ],
    triggers: [{ name: 'follow', on: ['update'], rules: [note('trigger'), start('book')] }],
  };
  const processes = [
    { name: 'book', rules: [note('process'), call('/book'), start('doomed')] },
    { name: 'doomed', rules: [note('undone'), call('/closed')] },
  ];
  const types = [order, { name: 'note', fields: [{ name: 'text', type: 'text' }] }];
  return { format: 1, types, processes };
}

/** Gives what the crash left behind, or undefined if the story was over before it came. */
async function approveThrough(kill) {
  const scene = await openScene(appFor);
  const { server, bank, mail, clock } = scene;
  const order = await server.admin.create('order');
  const approve = (client) =>
    client.send('POST', `${pathOf(order)}/actions/approve`, {}, { 'idempotency-key': 'once' });

  await server.stop();
  let first;
  const wasKilled = await scene.crash(kill, async (url) => {
    first = await approve(new Client(url, server.admin.token)).catch(() => undefined);
  });
  const left = {
    status: scene.rows("SELECT status FROM documents WHERE type = 'order'")[0].status,
    runs: scene.rows('SELECT name, state FROM runs').map(({ name, state }) => `${name} ${state}`),
    journal: scene.rows('SELECT 1 FROM journal').length,
    calls: bank.heard.length,
  };
  if (first) expect(left.status, 'G3: what was answered is on disk').toBe('approved');

  clock.now += 60_000;
  await server.start();
  const resent = await approve(server.admin);
  await server.settle();
  expect(resent.body).toMatchObject({ document: { status: 'approved', fields: { count: 1 } } });
  if (first) expect(resent.body).toEqual(first.body);
  await expectEachOnce(scene, order);
  await server.stop();
  return wasKilled ? { ...left, scene, emails: mail.received.length } : undefined;
}

async function expectEachOnce({ server: { admin }, mail, keysSentTo }, order) {
  const notes = (await admin.list('note')).map(({ fields }) => fields.text);
  expect(notes.sort()).toEqual(['delayed', 'immediate', 'process', 'trigger']);
  expect(await admin.history(order)).toHaveLength(2);

  const ids = mail.received.map(({ messageId }) => messageId);
  for (const sent of [ids, ...['/pay', '/book', '/closed'].map(keysSentTo)]) {
    expect([...new Set(sent)]).toEqual([expect.any(String)]);
    expect(sent.length).toBeLessThanOrEqual(2);
  }

  const { runs } = await admin.call('GET', '/runs');
  expect(runs).toHaveLength(6);
  expect(runs.filter(({ state }) => state !== 'completed')).toMatchObject([
    { name: 'doomed', state: 'error', error: { message: expect.stringContaining('403') } },
  ]);
}

beforeAll(bundleVictim);

test.each(['before', 'after'])(
  'G2 G10: a kill just %s any commit of an approval loses nothing and repeats nothing',
  async (moment) => {
    const crashes = [];
    for (let left; (left = await approveThrough({ [moment]: crashes.length + 1 }));) {
      crashes.push(left);
    }

    const steps = crashes.map(({ status, runs, journal }) => `${status} ${runs} ${journal}`);
    expect(new Set(steps).size).toBeGreaterThanOrEqual(6);
    const isPaidOnly = ({ status, calls }) => status === 'draft' && calls === 1;
    expect(crashes.some(isPaidOnly)).toBe(true);
    expect(crashes.flatMap(({ runs }) => runs)).toEqual(
      expect.arrayContaining([
        'order.follow pending',
        'book sent',
        expect.stringMatching(/^doomed/),
      ]),
    );
  },
  300_000,
);

test.each([
  ['/pay', { status: 'draft' }],
  ['/book', { runs: expect.arrayContaining(['book sent']) }],
])('G10: a call to %s that a kill cuts off is made again, with its key', async (during, state) => {
  const left = await approveThrough({ during });
  expect(left).toMatchObject(state);
  expect(left.scene.keysSentTo(during)).toHaveLength(2);
});

test('G10: an email that a kill cuts off is sent again, with its Message-ID', async () => {
  const left = await approveThrough({ during: 'email' });
  expect(left).toMatchObject({ runs: expect.arrayContaining(['email sent']), emails: 2 });
});
