import { Worker, type WorkerOptions } from 'node:worker_threads';

/** Runs the module of this name that lies beside the one whose `import.meta.url` is given. */
export function startThread(name: string, beside: string, options: WorkerOptions): Worker {
  // Run from source, as in the tests, the thread needs a loader for TypeScript of its own.
  const fromSource = `import('tsx/esm/api').then((tsx) => tsx.tsImport('./${name}.ts', ${JSON.stringify(beside)}))`;
  const thread = beside.endsWith('.ts')
    ? new Worker(fromSource, { ...options, eval: true })
    : new Worker(new URL(`${name}.js`, beside), options);
  // `once` hears of an error in a job. One that comes after it must not end the server.
  return thread.on('error', () => undefined);
}
