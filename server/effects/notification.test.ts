import { createECDH, createPublicKey, randomBytes, verify } from 'node:crypto';
import ece from 'http_ece';
import { describe, expect, test, vi } from 'vitest';
import { finishRun } from '../queue/transitions';
import { NOTIFICATIONS_KEPT } from '../store/notifications';
import { endStreak } from '../store/streaks';
import { pathOf, type Client } from '../testing/client';
import { startPeer, type Heard } from './testing/peer';
import { openShop } from './testing/shop';

const push = (to: string, more = {}) => ({
  rule: 'sendPushNotification',
  to,
  title: 'Hi',
  ...more,
});

async function listOf({ server }, username: string) {
  await server.queue.idle();
  return (await server.as(username).call('GET', '/notifications')).notifications;
}

describe('the list in the app', () => {
  test('G6: each recipient gets one, with a link to the document if they can see it', async () => {
    const shop = await openShop([push('group:staff, Ann', { body: '{{F["title"]}}' })]);
    await shop.approve('mia');
    const notice = { kind: 'push', from: 'mia', title: 'Hi', body: 'Pumps', read: false };
    expect(await listOf(shop, 'ann')).toMatchObject([{ ...notice, link: pathOf(shop.order) }]);
    expect(await listOf(shop, 'bob')).toMatchObject([{ ...notice, link: null }]);
    expect(await listOf(shop, 'mia')).toEqual([]);
  });

  test("a message comes in its sender's name, and only its reader can mark it", async () => {
    const shop = await openShop([{ rule: 'sendMessage', to: 'mia, bob', message: 'Done' }]);
    await shop.approve();
    const [{ id, ...message }] = await listOf(shop, 'mia');
    expect(message).toMatchObject({ kind: 'message', title: 'Ann Öst', body: 'Done' });
    const read = (user, body) => shop.server.as(user).call('POST', '/notifications/read', body);
    expect(await read('bob', { ids: [id] })).toEqual({ unread: 1 });
    expect(await read('bob', {})).toEqual({ unread: 0 });
    expect(await listOf(shop, 'mia')).toMatchObject([{ read: false }]);
    expect(await read('mia', { ids: [id] })).toEqual({ unread: 0 });
  });

  test.each([
    [[], 'ann', [0, 0, 1, 0]],
    [[], 'admin', [1, 0, 1, 0]],
    [['owner'], 'admin', [1, 0, 0, 0]],
  ])(
    'G6: members of %j hear of what %s did, unless it left their sight',
    async (accessGroups, actor, counts) => {
      const shop = await openShop([{ rule: 'notifyMembers', accessGroups, title: 'Approved' }]);
      await shop.approve(actor);
      const lists = await Promise.all(['ann', 'bob', 'mia', 'admin'].map((it) => listOf(shop, it)));
      expect(lists.map(({ length }) => length)).toEqual(counts);
    },
  );

  test('G10: an unknown recipient is named, and a retry reaches only them', async () => {
    const shop = await openShop([push('mia, zoe')]);
    await shop.approve();
    const [run] = await shop.runs();
    expect(run.error?.message).toContain('"zoe"');
    await shop.server.addUser('zoe');
    await shop.server.admin.call('POST', `/runs/${run.id}/retry`);
    expect([await listOf(shop, 'mia'), await listOf(shop, 'zoe')]).toMatchObject([[{}], [{}]]);
  });

  test('a link from a field cannot run code', async () => {
    const shop = await openShop([push('mia', { link: '{{F["title"]}}' })]);
    const { body } = await shop.approve('ann', { fields: { title: 'javascript:alert(1)' } });
    expect(body.error.message).toContain('must start with');
  });

  test('a long poll ends with the next notification, or when the server stops', async () => {
    const shop = await openShop([push('mia')]);
    const reads = vi.spyOn(shop.server.core.database.reader, 'all');
    const polls = ['mia', 'bob'].map((it) =>
      shop.server.as(it).call('GET', '/notifications?after=0'),
    );
    await vi.waitFor(() => {
      expect(reads.mock.calls.filter(([text]) => text.includes('FROM notifications'))).toHaveLength(
        2,
      );
    });
    await shop.approve();
    expect(await polls[0]).toMatchObject({ unread: 1, notifications: [{ title: 'Hi' }] });
    await shop.server.stop();
    expect(await polls[1]).toEqual({ unread: 0, notifications: [] });
  });

  test('G12: only the newest are kept', async () => {
    const many = Array.from({ length: NOTIFICATIONS_KEPT + 5 }, () => push('mia'));
    const shop = await openShop(many);
    await shop.approve();
    expect(await listOf(shop, 'mia')).toHaveLength(NOTIFICATIONS_KEPT);
  });
});

describe('Web Push', () => {
  function browserAt(endpoint: string) {
    const [privateKey, authSecret] = [createECDH('prime256v1'), randomBytes(16)];
    const keys = {
      p256dh: privateKey.generateKeys('base64url'),
      auth: authSecret.toString('base64url'),
    };
    return {
      subscribe: (client: Client, more = {}) =>
        client.send('PUT', '/push/subscription', { endpoint, expirationTime: null, keys, ...more }),
      read: ({ bytes }: Heard) =>
        JSON.parse(ece.decrypt(bytes, { version: 'aes128gcm', privateKey, authSecret }).toString()),
    };
  }

  function isSignedBy(key: string, { headers }: Heard): boolean {
    const [, signed, signature] =
      /t=([^.]+\.[^.]+)\.([^,]+)/.exec(headers.authorization ?? '') ?? [];
    const point = Buffer.from(key, 'base64url');
    const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((it) =>
      it.toString('base64url'),
    );
    const publicKey = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
    const signer = { key: publicKey, dsaEncoding: 'ieee-p1363' } as const;
    return verify('sha256', Buffer.from(signed), signer, Buffer.from(signature, 'base64url'));
  }

  async function subscribed(rule = push('mia')) {
    const service = await startPeer(() => ({ status: 201 }));
    const shop = await openShop([rule], { peers: [service], action: { to: undefined } });
    const browser = browserAt(service.url);
    expect((await browser.subscribe(shop.server.as('mia'))).status).toBe(200);
    async function pushesAfterApproval() {
      await shop.approve();
      await shop.runs();
      return service.heard.length;
    }
    return { service, shop, browser, pushesAfterApproval };
  }

  test('a browser can read what it gets, signed with a key that outlasts a restart', async () => {
    const { service, shop, browser, pushesAfterApproval } = await subscribed(
      push('mia', { body: '😀'.repeat(3_000), link: '/inbox' }),
    );
    const { key } = await shop.server.as('mia').call('GET', '/push/key');
    await shop.server.restart();
    await pushesAfterApproval();
    const [heard] = service.heard;
    expect(browser.read(heard)).toMatchObject({
      title: 'Hi',
      body: `${'😀'.repeat(200)}…`,
      link: '/inbox',
    });
    expect(heard.bytes.length).toBeLessThanOrEqual(4_096);
    expect(isSignedBy(key, heard)).toBe(true);
    expect(await shop.server.disk()).not.toContain(key);
  });

  test('a subscription that is gone is dropped', async () => {
    const { service, shop, pushesAfterApproval } = await subscribed();
    service.respond = () => ({ status: 410 });
    expect([await pushesAfterApproval(), await pushesAfterApproval()]).toEqual([1, 1]);
    expect(await shop.runs()).toMatchObject([{ state: 'completed' }, { state: 'completed' }]);
  });

  test('G10: a busy push service is tried again, and the list has the notice once', async () => {
    const { service, shop, pushesAfterApproval } = await subscribed();
    service.respond = () => ({ status: service.heard.length === 1 ? 503 : 201 });
    await pushesAfterApproval();
    const [run] = await shop.runs();
    expect([run.state, (await listOf(shop, 'mia')).length]).toEqual(['pending', 1]);
    await shop.server.admin.call('POST', `/runs/${run.id}/retry`);
    expect([(await listOf(shop, 'mia')).length, service.heard.length]).toEqual([1, 2]);
  });

  test.each([
    ['it is deleted', ({ shop }) => shop.server.as('mia').call('DELETE', '/push/subscription')],
    ['its sign-in ends', ({ shop }) => shop.server.as('mia').call('POST', '/logout')],
    [
      'another user takes the browser',
      ({ shop, browser }) => browser.subscribe(shop.server.as('bob')),
    ],
  ])('G6: a subscription ends when %s', async (_when, end) => {
    const world = await subscribed();
    await end(world);
    expect(await world.pushesAfterApproval()).toBe(0);
  });

  test('an endpoint passes the address guard, and keys must be keys', async () => {
    const { shop, browser, pushesAfterApproval } = await subscribed();
    const [hidden, mia] = [await startPeer(), shop.server.as('mia')];
    const faultWith = async (more) => (await browser.subscribe(mia, more)).body.error?.field;
    expect(await faultWith({ keys: { p256dh: 'AAAA', auth: 'AAAA' } })).toBe('keys');
    expect(await faultWith({ endpoint: hidden.url })).toBe('endpoint');
    expect(await faultWith({ endpoint: `https://${hidden.host}` })).toBe('endpoint');

    expect(await faultWith({ endpoint: `https://localhost:${hidden.port}` })).toBeUndefined();
    await pushesAfterApproval();
    expect((await shop.runs())[0].error?.message).toContain('DOCKET_ALLOW_HOSTS');
  });
});

test('G10: admins hear of three failures in a row, once for each streak', async () => {
  const rules = [{ rule: 'terminate', when: 'V["fails"]', message: 'Out of stock' }];
  const shop = await openShop([], {
    file: { processes: [{ name: 'restock', parameters: ['fails'], rules }] },
  });
  async function noticesAfter(...outcomes: boolean[]) {
    for (const fails of outcomes) {
      await shop.server.admin.call('POST', '/processes/restock/runs', { parameters: { fails } });
    }
    return listOf(shop, 'admin');
  }
  expect(await noticesAfter(true, true, false, true, true)).toEqual([]);
  expect(await noticesAfter(true, true, true, true)).toMatchObject([
    { kind: 'failure', title: 'Restock has failed 3 times in a row', body: 'Out of stock' },
  ]);
  expect(await noticesAfter(false, true, true, true)).toHaveLength(2);
  expect(await listOf(shop, 'ann')).toEqual([]);
});

test('a notice of failures that itself keeps failing causes no further notice', async () => {
  const shop = await openShop([push('nobody')], { action: { to: undefined } });
  for (let turn = 0; turn < 3; turn += 1) await shop.approve();
  const notice = (await shop.runs())[3];
  expect(notice.label).toBe('Notice of failures');

  const { core } = shop.server;
  await core.committer.write(async (transaction) => {
    await endStreak(transaction.sql, 'delivery notification');
    const error = { code: 'failed', message: 'No device was reached.' } as const;
    for (let turn = 0; turn < 3; turn += 1) await finishRun(core, transaction, notice, { error });
  });
  expect(await shop.runs()).toHaveLength(4);
});
