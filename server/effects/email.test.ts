import { describe, expect, test } from 'vitest';
import { prune } from '../queue/prune';
import { pathOf } from '../testing/client';
import { startMailServer } from './testing/mail-server';
import { openShop, shopApp } from './testing/shop';

const EMAIL = { rule: 'sendEmail', to: 'mia', subject: 'Approved', body: 'Order {{F["title"]}}' };
const VETO = {
  name: 'no',
  on: ['update'],
  vetoable: true,
  rules: [{ rule: 'veto', message: 'No' }],
};

async function openMailShop(rules: unknown[], options = {}) {
  const mail = await startMailServer();
  return { mail, ...(await openShop(rules, { ...options, reach: { smtpUrl: mail.smtpUrl } })) };
}

async function outboxOf({ server }, query = '') {
  await server.queue.idle();
  return (await server.admin.call('GET', `/outbox${query}`)).messages;
}

describe('what is sent', () => {
  test('every part arrives, and a value stays text in each', async () => {
    const shop = await openMailShop([
      {
        ...EMAIL,
        from: 'Orders <orders@example.test>',
        to: '"Doe, J." <j@example.test>; Ann',
        cc: 'group:managers',
        bcc: 'file@example.test',
        replyTo: 'ann',
        subject: 'Re: {{F["note"]}}',
        html: '<p>{{F["title"]}}</p>',
        attachments: [{ name: 'order.csv', content: '{{F["title"]}},{{F["amount"]}}' }],
      },
    ]);
    const title = '=<b>"Łódź", ja</b>';
    await shop.approve('ann', { fields: { title, note: 'x\r\nBcc: spy@example.test' } });
    const [run] = await shop.runs();

    const [mail] = shop.mail.received;
    expect(mail.envelope).toEqual(['j', 'ann', 'mia', 'file'].map((it) => `${it}@example.test`));
    expect(mail).toMatchObject({
      from: { value: [{ name: 'Orders', address: 'orders@example.test' }] },
      to: { value: [{ name: 'Doe, J.' }, { name: 'Ann Öst' }] },
      cc: { value: [{ address: 'mia@example.test' }] },
      replyTo: { value: [{ address: 'ann@example.test' }] },
      subject: 'Re: x Bcc: spy@example.test',
      text: `Order ${title}`,
      html: '<p>=&#60;b&#62;&#34;Łódź&#34;, ja&#60;/b&#62;</p>',
      messageId: `<${run.id}@example.test>`,
    });
    expect(mail.headers.has('bcc')).toBe(false);
    expect(mail.attachments.map((it) => [it.filename, it.content.toString()])).toEqual([
      ['order.csv', `"'=<b>""Łódź"", ja</b>",10.50`],
    ]);
  });

  test('a stored template gives what the rule leaves out', async () => {
    const file = { emailTemplates: [{ name: 'done', to: 'ann', subject: 'Done: {{F["title"]}}' }] };
    const shop = await openMailShop([{ rule: 'sendEmail', template: 'done', to: 'mia' }], { file });
    await shop.approve();
    await shop.runs();
    expect(shop.mail.received).toMatchObject([
      { envelope: ['mia@example.test'], subject: 'Done: Pumps' },
    ]);
  });

  test('publishing checks a template where it is used, and wants a recipient', async () => {
    const { server } = await openShop([]);
    const file = { emailTemplates: [{ name: 'done', subject: '{{F["titel"]}}' }] };
    const app = shopApp([{ rule: 'sendEmail', template: 'done' }], { file });
    const { message } = (await server.admin.send('PUT', '/app', app)).body.error;
    expect(message).toContain('In subject of the email template "done"');
    expect(message).toContain('someone to go to');
  });
});

describe('when it is sent', () => {
  const rules = [EMAIL, { rule: 'emitEvent', eventType: 'approved', delayInTransaction: true }];
  const [order] = shopApp(rules).types;
  const actions = [...order.actions, { name: 'followUp', kind: 'event', eventType: 'approved' }];

  test('a veto stops the email and the delayed event', async () => {
    const shop = await openMailShop([], { type: { actions, triggers: [VETO] } });
    expect((await shop.approve()).body.error.code).toBe('vetoed');
    expect([await shop.runs(), await outboxOf(shop), shop.mail.received]).toEqual([[], [], []]);
  });

  test('G10: both go out after a stop just past the commit', async () => {
    const shop = await openMailShop([], { type: { actions } });
    await shop.server.queue.close();
    await shop.approve();
    expect(await shop.runs()).toMatchObject([{ state: 'pending' }, { state: 'pending' }]);
    await shop.server.restart();
    expect(await shop.runs()).toMatchObject([{ state: 'completed' }, { state: 'completed' }]);
    expect(shop.mail.received).toHaveLength(1);
  });

  test('G2: ten resends at once and one after a restart make one email', async () => {
    const shop = await openMailShop([], { type: { actions } });
    const resend = () => shop.approve('ann', {}, { 'idempotency-key': 'k' });
    const replies = await Promise.all(Array.from({ length: 10 }, resend));
    await shop.server.restart();
    replies.push(await resend());
    expect(replies.map(({ status }) => status)).toEqual(Array(11).fill(200));
    expect((await shop.runs()).map(({ name }) => name)).toEqual(['email', 'order.followUp']);
    expect(shop.mail.received).toHaveLength(1);
  });

  test('without the delay, a rollback does not undo it', async () => {
    const atOnce = { ...EMAIL, delayInTransaction: false };
    const shop = await openMailShop([atOnce], { type: { triggers: [VETO] } });
    expect((await shop.approve()).status).toBe(422);
    await shop.runs();
    expect(shop.mail.received).toHaveLength(1);
  });
});

describe('the mail server', () => {
  test('G10: email waits in the outbox until an admin sets one', async () => {
    const password = 'marked-smtp-password';
    const [mail, shop] = [await startMailServer({ password }), await openShop([EMAIL])];
    const { admin } = shop.server;
    await shop.approve();
    expect(await outboxOf(shop, '?state=waiting')).toMatchObject([
      { to: 'mia', subject: 'Approved', reason: 'No mail server has been set.' },
    ]);

    const settings = { ...mail.settings, username: 'docket' };
    await admin.send('PUT', '/mail', { ...settings, password }, { 'idempotency-key': 'k' });
    expect(await outboxOf(shop)).toMatchObject([{ state: 'sent', reason: null }]);
    expect(mail.received).toHaveLength(1);
    expect(await admin.call('GET', '/mail')).toEqual({
      ...settings,
      source: 'saved',
      hasPassword: true,
    });
    expect(await shop.server.disk()).not.toContain(password);

    expect((await admin.call('PUT', '/mail', settings)).hasPassword).toBe(true);
    expect((await admin.call('PUT', '/mail', { ...settings, username: 'x' })).hasPassword).toBe(
      false,
    );
  });

  test('G10: what waits goes out when the server starts with one', async () => {
    const [mail, shop] = [await startMailServer(), await openShop([EMAIL])];
    await shop.approve();
    await shop.runs();
    // The next start is given the same object.
    Object.assign(shop.server.core.reach, { smtpUrl: mail.smtpUrl });
    await shop.server.restart();
    expect(await outboxOf(shop)).toMatchObject([{ state: 'sent' }]);
    expect((await shop.server.admin.send('PUT', '/mail', mail.settings)).status).toBe(409);
  });

  test('a test email says at once what is wrong', async () => {
    const [mail, { server }] = [await startMailServer({ password: 'right' }), await openShop([])];
    const tryWith = async (more) => {
      await server.admin.call('PUT', '/mail', { ...mail.settings, username: 'docket', ...more });
      return (await server.admin.send('POST', '/mail/test', { to: 'mia' })).body.error?.message;
    };
    expect(await tryWith({ password: 'wrong' })).toContain('535');
    expect(await tryWith({ password: 'right', security: 'starttls' })).toContain('certificate');
    expect(await tryWith({ password: 'right' })).toBeUndefined();
    expect(mail.received).toHaveLength(1);
  });

  test.each(['GET /mail', 'PUT /mail', 'DELETE /mail', 'POST /mail/test', 'GET /outbox'])(
    '%s is for admins',
    async (route) => {
      const { server } = await openShop([]);
      const [method, path] = route.split(' ');
      expect((await server.as('ann').send(method, path)).status).toBe(403);
    },
  );
});

describe('failures', () => {
  test('G10: bad addresses are named, the others are served, and a retry repeats nothing', async () => {
    const shop = await openMailShop([{ ...EMAIL, to: 'mia, bob, ann, {{F["note"]}}' }]);
    shop.mail.refusals.set('ann@example.test', 550);
    await shop.approve('ann', { fields: { note: 'a@example.test\nBcc: spy@example.test' } });
    const [{ id, state, reason }] = await outboxOf(shop);
    expect(state).toBe('failed');
    expect(reason).toMatch(/"bob" names no.*"a@example.test Bcc.* is not an address.*ann@.*550/);

    await shop.server.admin.call('PATCH', '/users/bob', { email: 'bob@example.test' });
    await shop.server.admin.call('POST', `/runs/${id}/retry`);
    await shop.runs();
    const [first, second] = shop.mail.received;
    expect([first.envelope, second.envelope]).toEqual([['mia@example.test'], ['bob@example.test']]);
    expect(second.messageId).toBe(first.messageId);
  });

  test('G10: a mail server that is busy gets the email later', async () => {
    let now = Date.now();
    const shop = await openMailShop([EMAIL], { now: () => now });
    shop.mail.refusals.set('mia@example.test', 451);
    await shop.approve();
    expect(await outboxOf(shop)).toMatchObject([
      { state: 'waiting', reason: expect.stringContaining('451') },
    ]);
    shop.mail.refusals.clear();
    now += 60_000;
    await shop.server.queue.tick();
    expect(await outboxOf(shop)).toMatchObject([{ state: 'sent' }]);
  });
});

test('G6: an email stays with its document, and only admins read it', async () => {
  const shop = await openMailShop([EMAIL]);
  const { server, order } = shop;
  const filedFor = async (user) =>
    (await server.as(user).call('GET', `${pathOf(order)}/history`)).messages;
  const pruneAll = () =>
    prune({ ...server.core, now: () => Date.now() * 2 }, new AbortController().signal);
  await shop.approve();
  await shop.runs();
  await pruneAll();

  expect(await shop.runs()).toEqual([]);
  expect(await filedFor('admin')).toMatchObject([
    { to: 'mia', subject: 'Approved', body: 'Order Pumps' },
  ]);
  const [at, sentAt] = [expect.any(String), expect.any(String)];
  expect(await filedFor('ann')).toEqual([{ channel: 'email', state: 'sent', at, sentAt }]);

  await server.admin.delete(order);
  await pruneAll();
  expect(await outboxOf(shop)).toEqual([]);
});

test.each([
  ['V["orders"][0]', 'completed', 1],
  ['V["orders"][0]["_id"]', 'completed', 1],
  ['NULL', 'completed', 0],
  ['"gone"', 'error', 0],
])("a process's email regarding %s ends as %s", async (regarding, state, filed) => {
  const rules = [
    { rule: 'query', type: 'order', as: 'orders' },
    { rule: 'sendEmail', to: 'mia', regarding },
  ];
  const { server, order, runs } = await openMailShop([], {
    file: { processes: [{ name: 'chase', rules }] },
  });
  await server.admin.call('POST', '/processes/chase/runs', {});
  expect((await runs())[0].state).toBe(state);
  const { messages = [] } = await server.admin.call('GET', `${pathOf(order)}/history`);
  expect(messages).toHaveLength(filed);
});
