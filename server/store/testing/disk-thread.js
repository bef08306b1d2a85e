// Runs the queries of `disk.ts`, and wakes its thread with each answer.

import { workerData } from 'node:worker_threads';
import pg from 'pg';

const { port, signal } = workerData;
const clients = new Map();

// As SQLite gives them.
pg.types.setTypeParser(pg.types.builtins.INT8, Number);
pg.types.setTypeParser(pg.types.builtins.JSONB, String);

async function query({ url, text, values }) {
  if (!clients.has(url)) {
    clients.set(url, new pg.Client(url));
    await clients.get(url).connect();
  }
  let position = 0;
  const numbered = text.replaceAll('?', () => `$${(position += 1)}`);
  return (await clients.get(url).query(numbered, values)).rows;
}

async function close({ url }) {
  await clients.get(url)?.end();
  clients.delete(url);
}

port.on('message', async (request) => {
  try {
    port.postMessage({ rows: await (request.text ? query(request) : close(request)) });
  } catch (error) {
    port.postMessage({ error: String(error) });
  }
  Atomics.store(signal, 0, 1);
  Atomics.notify(signal, 0);
});
