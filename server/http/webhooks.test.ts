import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { openYard, writeNote } from '../queue/testing/yard';

const KEY = Buffer.from('a key that only the bank and we know');
const BODY = '{ "payer":  "Zoë" }';

async function open(value: string | null = `whsec_${KEY.toString('base64')}`) {
  const actions = [
    { name: 'paid', kind: 'event', eventType: 'payment', rules: [writeNote('EVENT["payer"]')] },
  ];
  const webhooks = [{ name: 'bank', eventType: 'payment', secret: 'bankKey' }];
  const yard = await openYard({ job: { actions }, webhooks });
  if (value) await yard.admin.call('PUT', '/secrets/bankKey', { value });
  await yard.admin.create('job');

  async function post({
    id = 'm1',
    age = 0,
    key = KEY,
    body = BODY,
    sent = body,
    headers = {},
  } = {}) {
    const timestamp = String(yard.clock.now / 1000 - age);
    const signature = createHmac('sha256', key)
      .update(`${id}.${timestamp}.${body}`)
      .digest('base64');
    const reply = await yard.server.anonymous.send('POST', '/webhooks/bank', sent, {
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      'webhook-signature': `v1,AAAA v1,${signature}`,
      ...headers,
    });
    return reply.status;
  }
  return { ...yard, post };
}

test('G2: a signed message emits its event once, however often it comes', async () => {
  const { server, post, notes } = await open();
  expect(await Promise.all([post(), post()])).toEqual([200, 200]);
  await server.restart();
  expect(await post({ age: 10 })).toBe(200);
  expect(await notes()).toEqual(['Zoë']);
  await post({ id: 'm2' });
  expect(await notes()).toHaveLength(2);
});

test('a long number keeps its digits, from a webhook and over REST', async () => {
  const { admin, post, notes } = await open();
  await post({ body: '{ "payer": 9007199254740993 }' });
  await admin.call(
    'POST',
    '/events',
    '{ "type": "payment", "info": { "payer": 20260194512.593491 } }',
  );
  expect((await notes()).sort()).toEqual(['20260194512.593491', '9007199254740993']);
});

test('a message that is altered, old, unsigned or not an object emits nothing and keeps its id free', async () => {
  const { post, notes } = await open();
  expect(await post({ sent: BODY.replace('Zoë', 'Eve') })).toBe(401);
  expect(await post({ key: Buffer.from('another key altogether') })).toBe(401);
  expect(await post({ headers: { 'webhook-id': 'm2' } })).toBe(401);
  expect(await post({ headers: { 'webhook-signature': '' } })).toBe(401);
  for (const age of [301, -301]) expect(await post({ age })).toBe(401);
  for (const body of ['[]', '{', '']) expect(await post({ body })).toBe(422);
  expect(await notes()).toEqual([]);
  await post();
  expect(await notes()).toEqual(['Zoë']);
});

test('a secret without the prefix is used as it is written', async () => {
  expect(await (await open(KEY.toString())).post()).toBe(200);
});

test.each([null, 'whsec_'])('with the secret %s, an empty key signs nothing', async (value) => {
  expect(await (await open(value)).post({ key: Buffer.alloc(0) })).toBe(401);
});
