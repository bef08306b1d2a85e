import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { setTimeout as wait } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { Refusal } from '#shared/model/problem';
import { version } from '../../package.json';
import { describeFault, FaultLog } from '../operations/faults';
import { openLog, type Log, type LogOptions } from '../operations/log';
import { startServer, type Server, type ServerOptions } from '../start';
import { stopSignal } from './signals';

export interface ServeOptions extends ServerOptions, LogOptions {
  /** How long to go on serving after a signal, while a load balancer notices. */
  readonly drainSeconds: number;
  readonly stopSeconds: number;
}

/** For closing the database, once the last requests have been cut off. */
const CLOSING_SECONDS = 2;

export async function serve(options: ServeOptions): Promise<void> {
  // On a roomy machine, V8 would let the heap grow to four times what is in use.
  setFlagsFromString('--heap-growing-percent=70');
  const log = openLog(options);
  const signalled = stopSignal(log);
  process.on('uncaughtException', (error) => {
    log.fatal(describeFault(error), 'An error has ended the server.');
    process.exit(1);
  });

  const unlock = options.databaseUrl ? undefined : await lockFolder(options.data);
  try {
    const server = await start({ ...options, log, report: new FaultLog(log).report });
    announce(server, options);
    const replaced = new Promise<Refusal>((stop) => server.core.committer.once('replaced', stop));
    const reason = await Promise.race([signalled, replaced]);
    await stop(server, options, log);
    if (reason instanceof Refusal) throw reason;
  } finally {
    unlock?.();
  }
}

/** On SQLite, each of two servers would take the other's runs for abandoned, and repeat them. */
async function lockFolder(folder: string): Promise<() => void> {
  const { lockFile } = await import('../store/sqlite-lock');
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const unlock = lockFile(join(folder, 'serve.lock'));
  if (unlock) return unlock;
  const message = `Another Docket server is using ${resolve(folder)}. Stop it, or choose another folder with --data. Several servers need PostgreSQL.`;
  throw new Refusal('conflict', message);
}

async function start(options: ServerOptions): Promise<Server> {
  try {
    return await startServer(options);
  } catch (error) {
    if (error instanceof Refusal && error.problem.field === 'password') {
      throw new Refusal('invalid', `DOCKET_ADMIN_PASSWORD will not do. ${error.message}`);
    }
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    const message = `Port ${options.port} is in use. Stop what is using it, or choose another with --port or DOCKET_PORT.`;
    throw new Refusal('conflict', message);
  }
}

/** What is for a person goes to standard output. The set-up link is a secret, and is never logged. */
function announce({ url, metricsUrl, setupLink, core }: Server, options: ServerOptions): void {
  console.log(`Docket is running at ${url}`);
  console.log(
    `Its data is in ${resolve(options.data)}${options.databaseUrl ? ' and PostgreSQL' : ''}`,
  );
  if (metricsUrl) console.log(`Its metrics are at ${metricsUrl}`);
  if (setupLink) {
    console.log(`\nTo create the first admin, open this link within an hour:\n${setupLink}`);
  }
  core.log.info({ version, node: process.version }, 'The server has started.');
}

/** To end in the middle of work is safe: what is unfinished is taken over, as after a crash (G10). */
async function stop(server: Server, options: ServeOptions, log: Log): Promise<void> {
  const { drainSeconds, stopSeconds } = options;
  log.info({ drainSeconds, stopSeconds }, 'The server is stopping.');
  server.readiness.withdraw();
  await wait(drainSeconds * 1000);
  const giveUp = (): void => {
    log.warn('Work is still under way. It is left to another server, or to the next start.');
    process.exit();
  };
  setTimeout(giveUp, (stopSeconds + CLOSING_SECONDS) * 1000).unref();
  await server.close();
  log.info('The server has stopped.');
}
