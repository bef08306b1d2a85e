import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect } from '@playwright/test';
import { test } from './testing/fixtures';
import { onViolation } from './testing/policy';
import { PASSWORD } from './testing/server';

test('markup that gets into a page runs no script, and the breach is noticed', async ({
  browser,
  server,
}) => {
  const context = await browser.newContext();
  const violations: string[] = [];
  onViolation(context, (text) => violations.push(text));
  const page = await context.newPage();
  await page.goto(server.url);
  await page.evaluate(() => {
    const script = Object.assign(document.createElement('script'), {
      text: 'document.title = "Ran"',
    });
    document.body.append(script);
    document.body.insertAdjacentHTML(
      'beforeend',
      '<img src="/none.png" onerror="document.title = `Ran`">',
    );
  });
  await expect.poll(() => violations.length).toBe(2);
  expect(await page.title()).not.toBe('Ran');
  await context.close();
});

test('a page of another site can neither sign in nor open a socket', async ({
  browser,
  server,
}) => {
  await server.setUp();
  const { token } = await server.api('POST', '/tokens', { name: 'Known' });
  const site = createServer((_request, response) => response.end('Elsewhere'));
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${(site.address() as AddressInfo).port}`);
  const signIns = () => server.api('GET', '/users/admin/sign-ins');
  const before = JSON.stringify(await signIns()).length;

  const endings = await page.evaluate(
    async ({ url, token, password }) => {
      const body = JSON.stringify({ username: 'admin', password });
      await fetch(`${url}/api/login`, { method: 'POST', mode: 'no-cors', body }).catch(String);
      const open = (path: string) =>
        new Promise((resolve) => {
          const socket = new WebSocket(url.replace('http', 'ws') + path, ['docket', token]);
          socket.onopen = socket.onerror = ({ type }) => resolve(type);
        });
      return Promise.all(['/sync', '/draft'].map(open));
    },
    { url: server.url, token, password: PASSWORD },
  );
  expect(endings).toEqual(['error', 'error']);
  expect(JSON.stringify(await signIns())).toHaveLength(before);
  await page.close();
  site.close();
});
