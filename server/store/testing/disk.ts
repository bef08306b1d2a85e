import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import Sqlite from 'better-sqlite3';
import { sqliteFileIn } from '../../data-folder';

const PATIENCE_MILLISECONDS = 100_000;

let thread;

function startThread() {
  const { port1: port, port2 } = new MessageChannel();
  const signal = new Int32Array(new SharedArrayBuffer(4));
  const options = { workerData: { port: port2, signal }, transferList: [port2], execArgv: [] };
  new Worker(new URL('disk-thread.js', import.meta.url), options).unref();
  return { port, signal };
}

/** Holds this thread still until another has PostgreSQL's answer. */
function ask(request) {
  const { port, signal } = (thread ??= startThread());
  Atomics.store(signal, 0, 0);
  port.postMessage(request);
  // The wake-up for the answer before can come this late, so only the signal's value counts.
  while (Atomics.wait(signal, 0, 0, PATIENCE_MILLISECONDS) === 'ok');
  const { rows, error } = receiveMessageOnPort(port)?.message ?? { error: 'No answer came.' };
  if (error) throw new Error(`${request.text}: ${error}`);
  return rows;
}

/**
 * Reads what has been committed, on a connection of its own and with none of the store's code.
 * It is synchronous on either database, so that a check sees one moment of the server.
 */
export function openDisk({ data, databaseUrl: url }) {
  if (url) {
    return { rows: (text, ...values) => ask({ url, text, values }), close: () => ask({ url }) };
  }
  const file = new Sqlite(sqliteFileIn(data), { readonly: true });
  return {
    rows: (text, ...values) => file.prepare(text).all(...values),
    close: () => file.close(),
  };
}
