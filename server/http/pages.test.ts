import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { openTestServer } from '../testing/server';

let url: string;

beforeAll(async () => {
  const folder = await mkdtemp(join(tmpdir(), 'docket-pages-'));
  const client = join(folder, 'client');
  await mkdir(join(client, 'assets'), { recursive: true });
  for (const file of ['index.html', 'visit.html', 'sw.js', 'assets/main-a1.js', '../private.txt']) {
    await writeFile(join(client, file), file);
  }
  await writeFile(join(client, 'assets/main-a1.js.br'), brotliCompressSync('assets/main-a1.js'));
  await writeFile(join(client, 'assets/main-a1.js.gz'), gzipSync('assets/main-a1.js'));
  const server = await openTestServer({ client });
  url = server.url;
  return () => Promise.all([server.close(), rm(folder, { recursive: true })]);
});

test.each([
  ['/', 'index.html', 'no-cache'],
  ['/documents/order/1', 'index.html', 'no-cache'],
  ['/admin/users/j.doe', 'index.html', 'no-cache'],
  ['/..%2Fprivate.txt', 'index.html', 'no-cache'],
  ['/visit', 'visit.html', 'no-cache'],
  ['/sw.js', 'sw.js', 'no-cache'],
  ['/assets/main-a1.js', 'assets/main-a1.js', 'public, max-age=31536000, immutable'],
])('%s gives %s', async (path, file, caching) => {
  const response = await fetch(url + path);
  expect(await response.text()).toBe(file);
  expect(response.headers.get('cache-control')).toBe(caching);
  expect(response.headers.get('content-security-policy')).toContain("default-src 'self'");
});

test.each([
  ['gzip, br', 'br'],
  ['gzip, deflate', 'gzip'],
  ['identity', null],
])('a browser that accepts %s gets a script as %s', async (accepted, encoding) => {
  const headers = { 'accept-encoding': accepted };
  const response = await fetch(`${url}/assets/main-a1.js`, { headers });
  expect(await response.text()).toBe('assets/main-a1.js');
  expect(response.headers.get('content-encoding')).toBe(encoding);
  expect(response.headers.get('content-type')).toContain('javascript');
  expect(response.headers.get('vary')).toBe('accept-encoding');
});

test.each(['/assets/main-old.js', '/assets/..%2F..%2Fprivate.txt', '/favicon.ico', '/api'])(
  '%s is missing, and not answered with the page',
  async (path) => {
    const response = await fetch(url + path);
    expect([response.status, (await response.json()).error.code]).toEqual([404, 'not_found']);
    expect(response.headers.get('cache-control')).toBeNull();
  },
);
