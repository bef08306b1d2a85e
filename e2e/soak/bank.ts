import { once } from 'node:events';
import { createServer } from 'node:http';

/** It takes a moment to answer, so that kills fall in the middle of calls. */
const MAX_MILLISECONDS = 40;

/** The other system that the app calls, on loopback. It notes each call as it arrives. */
export async function openBank(dice) {
  const calls = [];
  const server = createServer(({ url, headers }, response) => {
    const [, kind, subject, number] = url.split('/');
    calls.push({ kind, subject, number: Number(number), key: headers['idempotency-key'] });
    setTimeout(() => response.end(), dice.below(MAX_MILLISECONDS));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  return { host, calls, close: () => server.close().closeAllConnections() };
}
