import { StoreUnavailable } from '../store/database';
import type { Log } from './log';

/** A request that met a fault. Its route is a pattern, so it holds nothing that the caller sent. */
export interface FailedRequest {
  readonly requestId: string;
  readonly method: string;
  readonly route: string | undefined;
}

interface Fault {
  readonly type: string;
  readonly code?: string;
  readonly reason?: string;
  readonly stack: readonly string[];
}

const WINDOW_MILLISECONDS = 60_000;

/** In one window, this many requests that meet the same fault get a line with their own id. */
const MAX_REQUESTS = 10;

/** Their messages repeat the value at fault, without quotes. Their stacks say enough. */
const REPEATS_VALUES = /^(Type|Range|Syntax|URI|\$?Zod)Error$/;
const QUOTED = /(?<!\w)["'`“‘].*/s;
const CREDENTIALS = /(?<=:\/\/)\S*@/g;
const QUERY = /[?#]\S+/g;

/** Takes only what cannot hold a user's data: a driver's error also carries rows and statements. */
export function describeFault(error: unknown): Fault {
  if (!(error instanceof Error)) return { type: typeof error, stack: [] };
  const { message, stack = '', code } = error as NodeJS.ErrnoException;
  const frames = stack.replace(message, '').matchAll(/^ +at (.+)$/gm);
  const type = error.constructor.name;
  const reason = message.replace(QUOTED, '…').replace(CREDENTIALS, '').replace(QUERY, '');
  return {
    type,
    code: typeof code === 'string' ? code : undefined,
    reason: REPEATS_VALUES.test(error.name) ? undefined : reason,
    stack: [...frames].map(([, frame = '']) => frame),
  };
}

/** Logs a fault when it is new. One that goes on is counted, and takes one line a minute. */
export class FaultLog {
  readonly #log: Log;
  readonly #recent = new Map<string, { fault: Fault; logged: number; repeats: number }>();

  constructor(log: Log) {
    this.#log = log;
  }

  readonly report = (error: unknown, request?: FailedRequest): void => {
    const fault = describeFault(error);
    const key = [fault.type, fault.code, fault.stack[0]].join();
    let recent = this.#recent.get(key);
    if (!recent) {
      recent = { fault, logged: 0, repeats: 0 };
      this.#recent.set(key, recent);
      this.#sumUpLater(key);
    }
    const most = request && !(error instanceof StoreUnavailable) ? MAX_REQUESTS : 1;
    if (recent.logged < most) {
      recent.logged += 1;
      this.#log.error({ ...request, ...fault }, 'The server met an error.');
    } else recent.repeats += 1;
  };

  #sumUpLater(key: string): void {
    setTimeout(() => this.#sumUp(key), WINDOW_MILLISECONDS).unref();
  }

  #sumUp(key: string): void {
    const recent = this.#recent.get(key);
    if (!recent?.repeats) return void this.#recent.delete(key);
    const { stack, ...fault } = recent.fault;
    this.#log.error({ ...fault, repeats: recent.repeats }, 'An error has repeated.');
    Object.assign(recent, { logged: 1, repeats: 0 });
    this.#sumUpLater(key);
  }
}
