import { expect, test } from 'vitest';
import { addressOf, requestsIn, routeTable } from './testing/routes';
import { ask, openScene } from './testing/scene';
import { FIRST_STEP, HELLO, openSocket } from './testing/sockets';

const ODD = ['\0', '\ud800'];

/** Copies of a value, each with one text or key made odd, or one number made huge. */
function* spoiled(value) {
  if (typeof value === 'number') yield Number.MAX_SAFE_INTEGER;
  if (typeof value === 'string') {
    // Inside its quotes, so that a filter or an expression still parses.
    yield* ODD.map((odd) => value.replace(/["\n]?$/, (end) => odd + end));
  }
  if (typeof value !== 'object' || value === null) return;
  for (const [key, inner] of Object.entries(value)) {
    // These would have the server look for a machine that is not the test's.
    if (key === 'host' || key === 'port') continue;
    for (const it of spoiled(inner)) {
      yield Array.isArray(value) ? value.with(key, it) : { ...value, [key]: it };
    }
  }
  if (!Array.isArray(value)) yield* ODD.map((odd) => ({ ...value, [odd]: odd }));
}

test('NUL, half a surrogate pair or a huge number in any part of any request is no fault', async () => {
  const scene = await openScene();
  const { server } = scene;
  const requests = new Set(requestsIn(routeTable(scene)));
  for (const { route, method, values } of requests) {
    if (route === 'POST /logout') continue;
    const client = scene.as(route.endsWith('/visit') ? 'visitor' : 'admin');
    for (const odd of spoiled(values)) {
      const { status } = await ask(client, method, addressOf(route, odd), odd.body);
      expect.soft(status, `${route} ${JSON.stringify(odd).slice(0, 300)}`).toBeLessThan(500);
    }
  }
  await server.settle();
  expect(server.errors.splice(0)).toEqual([]);
}, 600_000);

test('nor is it in any part of a sync message', async () => {
  const { server, as, job } = await openScene();
  const line = (await openSocket(as('owner'))).send(FIRST_STEP, HELLO);
  const { cursor } = await line.until((frame) => frame.complete);
  const subject = {
    type: 'job',
    document: job.id,
    title: 'Job',
    deviceTime: 'noon',
    seenVersion: 1,
  };
  const commands = [
    {
      kind: 'edit',
      fields: { title: 'New', items: [{ _id: 'a', text: 'New' }] },
      base: { title: 'Old' },
    },
    { kind: 'act', action: 'finish', answers: { sure: true }, after: ['other'] },
    { kind: 'comment', comment: 'Seen' },
  ].map((it) => ({ ...subject, ...it }));
  const report = {
    name: 'Tablet',
    version: '1',
    free: 1,
    persistent: true,
    commands: 0,
    drafts: 0,
    files: 0,
  };
  const talks = [
    ...[...spoiled({ ...HELLO, cursor })].map((hello) => [hello]),
    ...[...spoiled(report)].map((it) => [HELLO, { kind: 'report', report: it }]),
    ...commands
      .flatMap((it) => [...spoiled(it)])
      .map((it, index) => [HELLO, { kind: 'command', command: { id: `odd${index}`, ...it } }]),
  ];
  for (const [index, talk] of talks.entries()) {
    const last = { id: `last${index}`, kind: 'delete', type: 'job', document: 'none' };
    const odd = (await openSocket(as('owner'))).send(FIRST_STEP, ...talk, {
      kind: 'command',
      command: last,
    });
    // A cursor that is ahead, or of another epoch, is sent no verdict.
    await (talk.length > 1 ? odd.verdictOn(last.id) : odd.until((frame) => frame.cursor));
    odd.socket.close();
    await odd.closed;
    await server.core.committer.idle();
    expect.soft(server.errors.splice(0), JSON.stringify(talk)).toEqual([]);
  }
  expect((await ask(server.admin, 'GET', '/inbox')).status).toBe(200);
});
