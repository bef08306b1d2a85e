import { fork } from 'node:child_process';
import { realpath } from 'node:fs/promises';
import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Driver, DriverOptions, Result } from './driver';

type Answer = Result & { readonly bytes?: number; readonly error?: string };

async function locate({ address, dataFolder }: DriverOptions): Promise<string> {
  const file = await realpath(address).catch(() => {
    throw new Error('There is no file at the path that its secret holds.');
  });
  if (dataFolder && file.startsWith((await realpath(dataFolder)) + sep)) {
    throw new Error("A connection cannot open a file in Docket's own data folder.");
  }
  return file;
}

/** These two statements name files of their own. */
function refuseOtherFiles(text: string): void {
  const [word = ''] = /\w+/.exec(text.replace(/--[^\n]*|\/\*[^]*?(\*\/|$)/g, ' ')) ?? [];
  if (/^(attach|vacuum)$/i.test(word)) throw new Error('ATTACH and VACUUM are not allowed.');
}

export function createDriver(options: DriverOptions): Driver {
  const script = fileURLToPath(new URL('sqlite-process.js', import.meta.url));
  const child = fork(script, { execArgv: [], stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
  let settle: ((answer: Partial<Answer>) => void) | undefined;
  child.on('message', (answer: Answer) => settle?.(answer));
  child.on('error', ({ message }) => settle?.({ error: message }));
  child.on('exit', () => settle?.({ error: 'The process that held the file has ended.' }));

  async function ask(request: object): Promise<Answer> {
    const answer = await new Promise<Partial<Answer>>((resolve) => {
      settle = resolve;
      child.send(request);
    });
    if (answer.error !== undefined) throw new Error(answer.error);
    options.count(answer.bytes ?? 0);
    return answer as Answer;
  }

  /** Opening the file afresh also finds one that has been replaced. */
  async function connect(): Promise<void> {
    await ask({ kind: 'connect', file: await locate(options), bytes: options.bytes });
  }

  return {
    connect,
    reset: connect,
    placeholder: () => '?',
    async query(text, values) {
      refuseOtherFiles(text);
      const { rows, changed } = await ask({ kind: 'query', text, values });
      return { rows, changed };
    },
    async open(text, values) {
      await ask({ kind: 'open', text, values });
      return async (count) => (await ask({ kind: 'fetch', count })).rows;
    },
    end: () => void child.kill('SIGKILL'),
  };
}
