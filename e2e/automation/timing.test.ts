import { expect, test, vi } from 'vitest';
import { startMailServer } from '../../server/effects/testing/mail-server';
import { holdAnswers, startPeer } from '../../server/effects/testing/peer';
import { openYard, writeNote } from '../../server/queue/testing/yard';

const eventually = (check) => vi.waitFor(check, { timeout: 90_000 });

test('what is not delayed goes out while its action is still under way', async () => {
  const [peer, mail] = [await startPeer(), await startMailServer()];
  const atOnce = { delayInTransaction: false };
  const rules = [
    { rule: 'emitEvent', eventType: 'ping' },
    { rule: 'sendEmail', to: 'kim@example.test', ...atOnce },
    { rule: 'sendPushNotification', to: 'ann', title: 'Hi', ...atOnce },
    { rule: 'restCall', url: peer.url },
    { rule: 'terminate' },
  ];
  const hear = { name: 'hear', kind: 'event', eventType: 'ping', filter: 'title = "other"' };
  const actions = [
    { name: 'go', from: { open: [] }, rules },
    { ...hear, rules: [writeNote('"heard"')] },
  ];
  const reach = { allowHosts: [peer.host], smtpUrl: mail.smtpUrl };
  const { server, admin } = await openYard({ job: { actions } }, { reach });
  await admin.create('job', { title: 'other' });
  const { reached, release } = holdAnswers(peer);
  const action = admin.act(await admin.create('job'), 'go');

  await reached;
  await eventually(async () => {
    expect(await admin.list('note')).toHaveLength(1);
    expect(mail.received).toHaveLength(1);
    expect((await server.as('ann').call('GET', '/notifications')).unread).toBe(1);
  });
  release();
  await expect(action).rejects.toThrow('422');
});

test('two processes run side by side, and the runs of one take turns', async () => {
  const peer = await startPeer();
  const calling = (name) => ({ name, rules: [{ rule: 'restCall', url: `${peer.url}/${name}` }] });
  const { start, detail, runs } = await openYard({ processes: ['a', 'b'].map(calling) }, { peer });
  const { release } = holdAnswers(peer);
  const started = [await start('a'), await start('a'), await start('b')];

  await eventually(() => expect(peer.heard.map(({ url }) => url).sort()).toEqual(['/a', '/b']));
  const underWay = await Promise.all(started.map(detail));
  expect(underWay.map(({ state }) => state)).toEqual(['sent', 'pending', 'sent']);
  release();
  expect(await runs('state=completed')).toHaveLength(3);
});
