import {
  MessageChannel,
  receiveMessageOnPort,
  Worker,
  type MessagePort,
} from 'node:worker_threads';
import type { Limits } from '#shared/model/limits';
import { PRELUDE } from '#shared/scripts/prelude';
import {
  readFromScript,
  SCRIPT_FILE,
  scriptEnding,
  type Script,
  type ScriptEnding,
} from '#shared/scripts/protocol';

export interface ThreadData {
  readonly port: MessagePort;
  /** Goes up with each message to the thread, which sleeps on it. */
  readonly signal: Int32Array;
  readonly prelude: string;
  readonly file: string;
  readonly bytes: number;
}

export interface Job {
  readonly source: string;
  readonly now: number;
  readonly seed: readonly number[];
}

/** The thread's first report has neither a request nor an ending, and says that it is ready. */
export interface Report {
  readonly request?: string;
  readonly ending?: string;
  readonly isReusable?: boolean;
  /** How long the thread has computed since it was last sent something. */
  readonly milliseconds: number;
}

/** The stack is ample, so that QuickJS meets its own limit first and can say where. */
const THREAD_OPTIONS = { env: {}, execArgv: [], resourceLimits: { stackSizeMb: 32 } };

/** Timers take no more. */
const LONGEST_WAIT = 2 ** 31 - 1;

/** A thread that runs one script at a time in QuickJS, each in a fresh context. */
export class Sandbox {
  /** False if the last script was cut short, or left QuickJS in disorder. */
  isReusable = false;
  readonly #worker: Worker;
  readonly #port: MessagePort;
  readonly #signal = new Int32Array(new SharedArrayBuffer(4));
  readonly #ready: Promise<unknown>;
  #waiting: { resolve(report?: Report): void; reject(error: unknown): void } | undefined;

  constructor(readonly limits: Limits) {
    const { port1, port2: port } = new MessageChannel();
    const settings = { prelude: PRELUDE, file: SCRIPT_FILE, bytes: limits.scriptBytes };
    const workerData: ThreadData = { port, signal: this.#signal, ...settings };
    const entry = new URL('./sandbox-thread.js', import.meta.url);
    this.#worker = new Worker(entry, { ...THREAD_OPTIONS, workerData, transferList: [port] });
    this.#worker.on('error', (error) => this.#waiting?.reject(error));
    this.#port = port1.on('message', (report) => this.#waiting?.resolve(report));
    this.#ready = this.#nextReport();
  }

  async run(job: Job, serve: Script['serve']): Promise<ScriptEnding> {
    this.isReusable = false;
    await this.#ready;
    let left = this.limits.scriptMilliseconds;
    let report = await this.#exchange(job, left);
    while (report?.request !== undefined && (left -= report.milliseconds) > 0) {
      report = await this.#exchange(await serve(report.request), left);
    }
    if (report?.ending === undefined) return { kind: 'time' };
    this.isReusable = report.isReusable === true;
    return readFromScript(scriptEnding, report.ending);
  }

  /** QuickJS cannot interrupt all of its own functions, so this is the one way to stop a script. */
  async close(): Promise<void> {
    await this.#worker.terminate();
  }

  /** Undefined if the thread has not reported in time. */
  async #exchange(message: Job | string, milliseconds: number): Promise<Report | undefined> {
    this.#port.postMessage(message);
    Atomics.add(this.#signal, 0, 1);
    Atomics.notify(this.#signal, 0);
    // It may be the server that was busy, with the report waiting for it.
    const lastLook = (): void => this.#waiting?.resolve(receiveMessageOnPort(this.#port)?.message);
    const timer = setTimeout(lastLook, Math.min(milliseconds, LONGEST_WAIT));
    try {
      return await this.#nextReport();
    } finally {
      clearTimeout(timer);
    }
  }

  #nextReport(): Promise<Report | undefined> {
    return new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
  }
}
