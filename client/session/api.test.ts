import { afterEach, expect, test, vi } from 'vitest';
import { NoConnection, request } from './api';

const signedOut = { code: 'unauthorized', message: 'Sign in again.' };

afterEach(() => vi.unstubAllGlobals());

test.each([
  ['a Wi-Fi portal', new Response('<h1>Welcome</h1>')],
  ['a proxy asking for its own password', new Response('Who are you?', { status: 401 })],
  ['a gateway with JSON of its own', Response.json({ error: 'denied' }, { status: 401 })],
  ['a server that is down', Response.json({ error: signedOut }, { status: 503 })],
])('%s counts as no connection', async (_, response) => {
  vi.stubGlobal('fetch', async () => response);
  await expect(request('/me')).rejects.toBeInstanceOf(NoConnection);
});

test("Docket's own error is a refusal", async () => {
  vi.stubGlobal('fetch', async () => Response.json({ error: signedOut }, { status: 401 }));
  await expect(request('/me')).rejects.toMatchObject({ problem: signedOut });
});
