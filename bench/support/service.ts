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
  process.channel.unref();`;

const running = new Set<Service['stop']>();

/** Runs a script until it prints its address. */
export async function startService(
  script: string,
  args: string[],
  env: NodeJS.ProcessEnv = {},
  options: Pick<ForkOptions, 'cwd' | 'execPath'> = {},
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

  return {
    url: await addressIn(child.stdout as Readable, script),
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
