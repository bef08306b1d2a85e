import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Refusal } from '#shared/model/problem';
import { startServer, type Server, type ServerOptions } from '../start';

export async function serve(options: ServerOptions): Promise<void> {
  // On a roomy machine, V8 would let the heap grow to four times what is in use.
  setFlagsFromString('--heap-growing-percent=100');
  const stopSignal = new Promise((stop) => process.once('SIGTERM', stop).once('SIGINT', stop));
  const server = await start(options);
  console.log(`Docket is running at ${server.url}`);
  console.log(`Its data is in ${resolve(options.data)}`);
  if (server.setupLink) {
    console.log(`\nTo create the first admin, open this link within an hour:\n${server.setupLink}`);
  }
  const replaced = new Promise<Refusal>((stop) => server.core.committer.once('replaced', stop));
  const reason = await Promise.race([stopSignal, replaced]);
  await server.close();
  if (reason instanceof Refusal) throw reason;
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
