import { expect, test } from 'vitest';
import { startPeer } from './testing/peer';
import { openShop, shopApp } from './testing/shop';

const sms = (to: string) => ({ rule: 'sendSms', to, message: '"{{F["title"]}}" & more' });

function gatewayAt(url: string) {
  const headers = { Authorization: 'Bearer {{SECRET["sms"]}}' };
  return {
    smsGateway: { url, headers, body: '{ "to": {{V["to"]}}, "text": "{{V["message"]}}" }' },
  };
}

test('G10: text messages wait for a gateway, and then go to each number', async () => {
  const gateway = await startPeer();
  const rules = [sms('+31 (0)6 1234-5678; (020) 555.0100')];
  const shop = await openShop(rules, { peers: [gateway] });
  const { admin } = shop.server;
  await shop.approve();
  await shop.runs();
  const waiting = { channel: 'sms', state: 'waiting', reason: 'The app has no SMS gateway.' };
  expect((await admin.call('GET', '/outbox')).messages).toMatchObject([waiting, waiting]);

  await admin.call('PUT', '/secrets/sms', { value: 'key' });
  await admin.publish(shopApp(rules, { file: gatewayAt(gateway.url) }));
  expect(await shop.runs()).toMatchObject([{ state: 'completed' }, { state: 'completed' }]);
  expect(gateway.heard[0].headers.authorization).toBe('Bearer key');
  expect(gateway.heard.map(({ text }) => JSON.parse(text))).toEqual(
    expect.arrayContaining(
      ['+31612345678', '0205550100'].map((to) => ({ to, text: '"Pumps" & more' })),
    ),
  );
});

test.each([
  ['112', 401, 'error', '401 Bearer ••••'],
  ['112', 503, 'pending', '503'],
  ['call me', 200, 'error', '"call me" is not a phone number'],
])('G10: a message to %s that gets a %i shows as %s', async (to, status, state, reason) => {
  const gateway = await startPeer(({ headers }) => ({ status, body: headers.authorization }));
  const shop = await openShop([sms(to)], { peers: [gateway], file: gatewayAt(gateway.url) });
  await shop.server.admin.call('PUT', '/secrets/sms', { value: 'marked-key' });
  await shop.approve();
  expect(await shop.runs()).toMatchObject([
    { state, error: { message: expect.stringContaining(reason) } },
  ]);
});
