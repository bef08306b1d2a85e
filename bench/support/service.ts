import { fork, type ForkOptions } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';

export interface Usage {
  /** Of all threads, in user and kernel mode. */
  readonly cpuMicroseconds: number;
  readonly megabytes: number;
  readonly peakMegabytes: number;
}

/** A server in a process of its own. */
export interface Service {
  readonly url: string;
  usage(): Promise<Usage>;
  stop(): Promise<void>;
}

/** All that is added to a measured process. It answers when asked, and never outlives the asker. */
const PROBE = `
  process.on('message', () => process.send([process.resourceUsage(), process.memoryUsage.rss()]));
  process.on('disconnect', () => process.exit());
  if (process.channel) process.channel.unref();`;

interface Launch extends Pick<ForkOptions, 'cwd' | 'execPath'> {
  /** For a script that prints no address, and sends a message once it is listening. */
  readonly url?: string;
}

const running = new Set<Service['stop']>();

/** Runs a script until it prints its address. */
export async function startService(
  script: string,
  args: string[],
  env: NodeJS.ProcessEnv = {},
  { url, ...options }: Launch = {},
): Promise<Service> {
  const imports = [`data:text/javascript,${PROBE}`, ...(script.endsWith('.ts') ? ['tsx'] : [])];
  const child = fork(script, args, {
    ...options,
    execArgv: imports.flatMap((name) => ['--import', name]),
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  const exited = once(child, 'exit');
  const stop = async (): Promise<void> => {
    running.delete(stop);
    child.kill();
    await exited;
  };
  running.add(stop);

  if (url) await Promise.race([once(child, 'message'), exited]);
  return {
    url: url ?? (await addressIn(child.stdout as Readable, script)),
    async usage() {
      child.send('usage');
      const [[used, bytes]] = (await once(child, 'message')) as [[NodeJS.ResourceUsage, number]];
      return {
        cpuMicroseconds: used.userCPUTime + used.systemCPUTime,
        megabytes: bytes / 1e6,
        peakMegabytes: (used.maxRSS * 1024) / 1e6,
      };
    },
    stop,
  };
}

export interface Start {
  readonly seconds: number;
  readonly megabytes: number;
}

/** The time from a server's launch until it has answered `ask`, and its memory just then. */
export async function timeStart(
  launch: () => Promise<Service>,
  ask: (url: string) => Promise<unknown>,
): Promise<Start> {
  const start = performance.now();
  const service = await launch();
  await ask(service.url);
  const seconds = (performance.now() - start) / 1000;
  const { megabytes } = await service.usage();
  await service.stop();
  return { seconds, megabytes };
}

/** Whatever a row has left running. */
export async function stopServices(): Promise<void> {
  await Promise.all([...running].map((stop) => stop()));
}

async function addressIn(output: Readable, script: string): Promise<string> {
  for await (const line of createInterface(output)) {
    const address = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
    if (address) return address;
  }
  throw new Error(`${script} ended before it was listening.`);
}
