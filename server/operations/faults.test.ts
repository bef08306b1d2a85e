import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { openShop } from '../effects/testing/shop';
import { StoreUnavailable } from '../store/database';
import { describeFault } from './faults';
import { openLog } from './log';
import { keepLog } from './testing/log';

function thrownBy(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
}

test.each([
  ['JSON', thrownBy(() => JSON.parse('{"a": hush}'))],
  ['a conversion', thrownBy(() => BigInt('hush'))],
  ['an address', thrownBy(() => new URL('hush'))],
  ['a schema', thrownBy(() => z.strictObject({}).parse({ hush: 1 }))],
  ['a quotation', new Error('invalid input syntax for type integer: "a"\n    at hush"')],
  ['a driver’s detail', Object.assign(new Error('duplicate key'), { detail: 'Key (id)=(hush)' })],
  ['a password', new Error('No answer from postgres://docket:a@hush@db/docket')],
  ['a query', new Error('No answer from https://example.test/orders?token=hush')],
  ['what is no error', { password: 'hush' }],
])('G6: the log has no value from %s', (_, error) => {
  expect(error).toBeDefined();
  expect(JSON.stringify(describeFault(error))).not.toContain('hush');
});

test('an outage takes one line a minute, and is news again once it has been over', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { lines, report } = keepLog();
  const fail = (request) => report(new StoreUnavailable(new Error('refused')), request);
  for (let second = 0; second < 180; second += 1) {
    fail();
    fail({ requestId: 'any', method: 'GET', route: '/api/me' });
    vi.advanceTimersByTime(1_000);
  }
  expect(lines.map(({ repeats }) => repeats)).toEqual([undefined, 119, 120, 120]);
  expect(lines[0].reason).toBe('The database cannot be reached: refused');

  vi.advanceTimersByTime(60_000);
  fail();
  expect(lines[4].stack[0]).toContain('faults.test.ts');
});

test('G6: a 500 carries the id of its line, and no line has what a caller sent', async () => {
  const { lines, ...logging } = keepLog('debug');
  const { server } = await openShop([], logging);
  await server.core.committer.write(({ sql }) => sql.run('ALTER TABLE history RENAME TO gone'));
  const fields = { title: 'hush' };
  const { status, body } = await server.admin.send('POST', '/documents/order?hush', { fields });
  await server.stop();

  const request = { method: 'POST', route: '/api/documents/:type' };
  expect([status, body.error.requestId]).toEqual([500, expect.any(String)]);
  expect(lines.slice(-2)).toMatchObject([
    { level: 'error', requestId: body.error.requestId, ...request },
    { level: 'debug', status: 500, ...request },
  ]);
  expect(JSON.stringify(lines)).not.toMatch(new RegExp(`hush|${server.admin.token}`));
});

test('requests are not logged by default', async () => {
  const { lines, ...logging } = keepLog();
  const { approve } = await openShop([], logging);
  expect([(await approve()).status, lines]).toEqual([200, []]);
});

test('the text format has a line for the event, and one for each frame', () => {
  const lines = [];
  const log = openLog({ logFormat: 'text' }, (line) => lines.push(line));
  log.warn({ code: 'ENOSPC', stack: ['write (a.js:1:2)'] }, 'It failed.');
  expect(lines[0].slice(8)).toBe(' WARN  It failed. code="ENOSPC"\n    at write (a.js:1:2)');
});
