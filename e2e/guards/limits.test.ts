import { once } from 'node:events';
import { createServer } from 'node:http';
import { zipSync, unzipSync } from 'fflate';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { DEFAULT_LIMITS } from '#shared/model/limits';
import { SHEET_PART } from '../../server/export/xlsx-parts';
import { workbook } from '../../server/import/testing/sheets';
import { jpeg } from '../../server/reports/testing/files';
import { pathOf } from '../../server/testing/client';
import { MEGABYTE, openProcess } from './testing/process';
import { FIRST_STEP, HELLO, openSocket, textMessage } from './testing/sockets';
import { SLOW_FILTER, storeApp } from './testing/store';

/** These would take minutes or gigabytes to reach. All others are tried as they come. */
const LOWERED = {
  ...{ unattachedBytes: 150 * MEGABYTE, reportBytes: 500, processRepeats: 50 },
  ...{ runsCaused: 2_000, queryResults: 50, querySeconds: 1, runBytes: 32 * MEGABYTE },
  ...{ crawlPages: 20, callSeconds: 3, scriptCalls: 2_000, waitingRequests: 5, socketsPerUser: 5 },
};

/** They refuse nothing, or need a hand on the clock or the lock. Tests beside their code try them. */
const ELSEWHERE = [
  ...['partialUploadDays', 'unusedFileDays', 'completedRunDays', 'failedRunDays', 'auditDays'],
  ...['scriptsAtOnce', 'lockSeconds', 'reportSeconds', 'reportMemoryBytes'],
];

const loop = (count, ...rules) => ({
  rule: 'loop',
  over: `SPLIT(REPEAT("x,", ${count - 1}) & "x", ",")`,
  rules,
});
const script = (code) => [{ rule: 'executeScript', code }];
const nested = (depth) => (depth === 0 ? [] : [{ rule: 'folder', rules: nested(depth - 1) }]);

let server, admin, box, peerUrl;

/** Another system that is silent, never stops answering, or always has a next page. */
async function openPeer() {
  const peer = createServer(({ url }, response) => {
    if (url === '/flood') {
      const pour = () => response.write(Buffer.alloc(MEGABYTE), (error) => error || pour());
      pour();
    } else if (url !== '/silent') {
      response.setHeader('link', `</${crypto.randomUUID()}>; rel="next"`);
      response.end(JSON.stringify([{ code: url }]));
    }
  });
  await once(peer.listen(0, '127.0.0.1'), 'listening');
  return peer;
}

beforeAll(async () => {
  const peer = await openPeer();
  const host = `127.0.0.1:${peer.address().port}`;
  peerUrl = `http://${host}`;
  server = await openProcess({
    limits: LOWERED,
    reach: { allowHosts: [host], smtpUrl: `smtp://${host}` },
  });
  admin = server.admin;
  await admin.publish(storeApp());
  box = await admin.create('box');
  return async () => {
    peer.close().closeAllConnections();
    await server.close();
  };
});

afterEach(async () => {
  await admin.edit(box, { label: crypto.randomUUID() });
  expect(await server.order('faults')).toEqual([]);
  expect(await server.order('peakMegabytes')).toBeLessThan(800);
});

const refusalOf = async (...request) => (await admin.send(...request)).body.error?.message;

async function act(rules, more, document = box) {
  await admin.publish(storeApp({ go: rules }, more));
  return refusalOf('POST', `${pathOf(document)}/actions/go`);
}

/** The first failure of what has been queued. */
function failureOf(query) {
  const look = async () => {
    const [run] = (await admin.call('GET', `/runs?${query}&state=error`)).runs;
    return run.error.message;
  };
  return vi.waitFor(look, { timeout: 60_000, interval: 200 });
}

async function crawl(name, connector, rules = []) {
  const sources = [
    {
      name,
      pipelines: ['main'],
      connector: { kind: 'http', url: peerUrl, key: 'code', ...connector },
    },
  ];
  await admin.publish(
    storeApp({}, { sources, pipelines: [{ name: 'main', on: { onAddUpdate: rules } }] }),
  );
  return admin.call('POST', `/sources/${name}/crawls`);
}

/** With no length stated, so that the server has to count. */
async function pour(path, megabytes) {
  const body = ReadableStream.from(Array(megabytes).fill(Buffer.alloc(MEGABYTE, 'a')));
  const headers = { authorization: `Bearer ${admin.token}` };
  const answer = await fetch(`${server.url}/api${path}`, {
    method: 'POST',
    headers,
    body,
    duplex: 'half',
  });
  return answer.json();
}

async function addLargeBoxes(count) {
  for (let left = count; left > 0; left -= 1) {
    await admin.create('box', { label: 'Large', content: 'é'.repeat(300_000) });
  }
}

const TRIALS = {
  documentBytes: () =>
    refusalOf('POST', '/documents/box', { fields: { content: 'x'.repeat(3 * MEGABYTE) } }),
  lines: () =>
    refusalOf('POST', '/documents/box', { fields: { items: Array(1_000_000).fill({}) } }),
  fileBytes: async () => (await pour('/files?name=a', 101)).error.message,
  async attachmentBytes() {
    const document = await admin.create('box', { papers: [await pour('/files?name=a', 26)] });
    await act(
      [
        {
          rule: 'sendEmail',
          to: 'kim@example.test',
          subject: 'Papers',
          files: [{ value: 'F["papers"]' }],
        },
      ],
      {},
      document,
    );
    return failureOf('kind=delivery');
  },
  async unattachedBytes() {
    const begin = (digit) =>
      refusalOf('PUT', `/uploads/${digit.repeat(64)}?size=${100 * MEGABYTE}`, 'a');
    return (await begin('1')) ?? begin('2');
  },
  async reportBytes() {
    const photo = await admin.call('POST', '/files?name=a.jpg', jpeg(1));
    const document = await admin.create('box', { photos: [{ ...photo, type: 'image/jpeg' }] });
    return refusalOf('GET', `${pathOf(document)}/reports/default`);
  },
  importBytes() {
    const parts = unzipSync(workbook([['label']]));
    const padded = Buffer.concat([parts[SHEET_PART], Buffer.alloc(201 * MEGABYTE, ' ')]);
    return refusalOf(
      'POST',
      '/import/box',
      zipSync({ ...parts, [SHEET_PART]: padded }, { level: 1 }),
    );
  },
  importRows: () => refusalOf('POST', '/import/box', `label\n${'a\n'.repeat(1_000_001)}`),
  chainDepth() {
    const rules = [{ rule: 'createDocument', type: 'echo', fields: {} }];
    return act(rules, {
      types: [
        { name: 'echo', triggers: [{ name: 'again', on: ['create'], vetoable: true, rules }] },
      ],
    });
  },
  async processRepeats() {
    const rules = [{ rule: 'runProcess', process: 'again' }];
    await act(rules, { processes: [{ name: 'again', rules }] });
    return failureOf('name=again');
  },
  runsCaused: () =>
    act([loop(2_001, { rule: 'runProcess', process: 'idle' })], { processes: [{ name: 'idle' }] }),
  ruleSteps: () => act([loop(2_000, loop(2_000))]),
  async queryResults() {
    await admin.call('POST', '/import/box', `label\n${'Small\n'.repeat(51)}`);
    return act([{ rule: 'query', type: 'box', as: 'all' }]);
  },
  async runBytes() {
    const fill = {
      rule: 'createDocument',
      type: 'box',
      fields: { content: 'REPEAT("x", 2000000)' },
    };
    const large = 'REPEAT("x", 2000000)';
    const emit = { rule: 'emitEvent', eventType: 'large', info: { large } };
    const others = [
      emit,
      { ...emit, delayInTransaction: true },
      { rule: 'showNotification', message: `{{UPPER(${large})}}` },
    ];
    for (const rule of others) expect(await act([loop(1_000, rule)])).toContain('bytes');
    return act([loop(1_000, fill)]);
  },
  async querySeconds() {
    await addLargeBoxes(20);
    const messages = [
      await refusalOf('GET', `/documents/box?filter=${encodeURIComponent(SLOW_FILTER)}`),
      await refusalOf('POST', '/export/box', { filter: SLOW_FILTER, format: 'xlsx' }),
      await refusalOf('POST', '/bulk/box/touchAll', { filter: SLOW_FILTER }),
    ];
    expect(new Set(messages).size).toBe(1);
    return act([{ rule: 'query', type: 'box', filter: SLOW_FILTER, as: 'all' }]);
  },
  async subJobs() {
    await crawl('split', {}, [
      {
        rule: 'createSubJobs',
        over: JSON.stringify([...Array(5_001).keys()]),
        key: 'ITEM["value"]',
      },
    ]);
    const look = async () =>
      JSON.stringify(
        (await admin.call('GET', '/sources/split/failures')).failures[0].problem.message,
      );
    return vi.waitFor(look, { timeout: 60_000, interval: 200 });
  },
  async crawlPages() {
    const { name } = await crawl('endless', { paging: 'link' });
    return failureOf(`name=${name}`);
  },
  bulkIds: () => refusalOf('POST', '/bulk/box/touchAll', { ids: Array(10_001).fill('a') }),
  callSeconds: () => act([{ rule: 'restCall', url: `${peerUrl}/silent` }]),
  callBytes: () => act([{ rule: 'restCall', url: `${peerUrl}/flood` }]),
  scriptMilliseconds: () => act(script('for (;;) {}')),
  scriptBytes: () => act(script('const all = []; for (;;) all.push(new Uint8Array(1e6));')),
  scriptCalls: () => act(script('for (;;) docket.log(1);')),
  async waitingRequests() {
    const ann = await server.addUser('ann', ['staff']);
    const waits = Array.from({ length: 300 }, () => ann.send('GET', '/notifications?after=0'));
    const { status, body } = await Promise.race(waits);
    void Promise.allSettled(waits);
    expect(status).toBe(429);
    return body.error.message;
  },
  async socketsPerUser() {
    const bob = await server.addUser('bob', ['staff']);
    const lines = await Promise.all(Array.from({ length: 6 }, () => openSocket(bob)));
    return (await Promise.race(lines.map(({ closed }) => closed))).reason;
  },
};

test('every limit has a trial', () => {
  expect([...Object.keys(TRIALS), ...ELSEWHERE].sort()).toEqual(Object.keys(DEFAULT_LIMITS).sort());
});

test.each(Object.keys(TRIALS))(
  'G12: past %s, the refusal names the limit and the server goes on',
  async (name) => {
    const limit = { ...DEFAULT_LIMITS, ...LOWERED }[name];
    expect(await TRIALS[name]()).toMatch(new RegExp(`\\b${limit} `));
  },
);

test.each([
  ['rules', nested(65)],
  [
    'an expression',
    [{ rule: 'setField', field: 'count', value: `${'('.repeat(40_000)}1${')'.repeat(40_000)}` }],
  ],
])('G12: %s nested too deep cannot be published', async (_what, rules) => {
  expect(await refusalOf('PUT', '/app', storeApp({ go: rules }))).toContain('64');
});

test('G12: JSON that is nested without end is refused, over REST and by sync', async () => {
  const fields = `{"label":${'['.repeat(500_000)}${']'.repeat(500_000)}}`;
  const key = { 'idempotency-key': 'deep' };
  expect(await refusalOf('POST', '/documents/box', `{"fields":${fields}}`, key)).toContain(
    '1000 deep',
  );

  const command = `{"id":"deep","kind":"create","type":"box","document":"deep","fields":${fields}}`;
  const line = (await openSocket(admin)).send(
    FIRST_STEP,
    HELLO,
    textMessage(`{"kind":"command","command":${command}}`),
  );
  expect((await line.closed).reason).toContain('1000 deep');
});
