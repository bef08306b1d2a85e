import { parentPort, workerData } from 'node:worker_threads';
import type { Connection } from './database';
import { inspectSqlite } from './sqlite';

const { reader } = inspectSqlite(workerData);

parentPort?.on('message', async (query: Parameters<Connection['all']>) => {
  try {
    parentPort?.postMessage({ rows: await reader.all(...query) });
  } catch (error) {
    // An error's code would not survive the way to the other thread.
    const { message, code } = error as NodeJS.ErrnoException;
    parentPort?.postMessage({ fault: { message, code } });
  }
});
