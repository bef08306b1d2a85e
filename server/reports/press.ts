import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import type { Worker } from 'node:worker_threads';
import { Mutex } from 'async-mutex';
import type { PrintOrder } from '#shared/engine/host';
import type { FileValue } from '#shared/files/file';
import type { Limits } from '#shared/model/limits';
import { Refusal } from '#shared/model/problem';
import { assetsIn, photosIn } from '#shared/reports/layout';
import type { Printed, PrintJob } from '#shared/reports/print';
import type { FileStore } from '../files/file-store';
import { startThread } from '../threads';

/** The thread keeps all the memory that it ever used, so it is let go when it is not needed. */
const IDLE_MILLISECONDS = 60_000;
const MEGABYTE = 1024 * 1024;
/** Room for short-lived objects, which comes on top of the limit. */
const YOUNG_MEGABYTES = 6;

/** Prints reports in a thread of its own, one at a time, so that only one is in memory (G12). */
export class Press {
  readonly #turns = new Mutex();
  #thread: Worker | undefined;
  #idle: NodeJS.Timeout | undefined;

  constructor(
    readonly files: FileStore,
    readonly limits: Limits,
  ) {}

  print(order: PrintOrder): Promise<Printed> {
    return this.#turns.runExclusive(async () => {
      const { layout, format } = order;
      const job = { layout, format, files: await this.#gather(order) };
      clearTimeout(this.#idle);
      try {
        return await this.#run(job);
      } catch (error) {
        await this.#stop();
        throw this.#refusalFor(error as NodeJS.ErrnoException);
      } finally {
        this.#idle = setTimeout(() => this.#stop(), IDLE_MILLISECONDS).unref();
      }
    });
  }

  close(): Promise<void> {
    return this.#turns.runExclusive(() => this.#stop());
  }

  async #gather({ layout, format, readPhoto }: PrintOrder): Promise<PrintJob['files']> {
    const { reportBytes } = this.limits;
    // Each is a copy of its own, which is moved to the thread and so is not in memory twice.
    const files = new Map<string, Uint8Array<ArrayBuffer>>();
    for (const asset of assetsIn(layout, format)) {
      files.set(asset.hash, new Uint8Array(await this.#read(asset)));
    }
    let size = 0;
    for (const photo of photosIn(layout)) {
      if (files.has(photo.hash)) continue;
      const bytes = await readPhoto(photo);
      if ((size += bytes.length) > reportBytes) {
        throw new Refusal(
          'too_large',
          `A report's pictures may hold at most ${reportBytes} bytes.`,
        );
      }
      files.set(photo.hash, new Uint8Array(bytes));
    }
    return files;
  }

  async #read({ hash, name }: FileValue): Promise<Uint8Array> {
    const content = await this.files.find(hash);
    if (!content) throw new Refusal('failed', `${name} is missing from the server's files.`);
    return buffer(content.stream());
  }

  async #run(job: PrintJob): Promise<Printed> {
    this.#thread ??= startPress(this.limits);
    this.#thread.postMessage(
      job,
      [...job.files.values()].map(({ buffer }) => buffer as ArrayBuffer),
    );
    const signal = AbortSignal.timeout(this.limits.reportSeconds * 1000);
    const [printed] = await once(this.#thread, 'message', { signal });
    return printed;
  }

  async #stop(): Promise<void> {
    const thread = this.#thread;
    this.#thread = undefined;
    clearTimeout(this.#idle);
    await thread?.terminate();
  }

  #refusalFor({ code, message }: NodeJS.ErrnoException): Refusal {
    const { reportSeconds, reportMemoryBytes } = this.limits;
    if (code === 'ABORT_ERR') {
      return new Refusal('too_large', `A report may take at most ${reportSeconds} seconds.`);
    }
    if (code === 'ERR_WORKER_OUT_OF_MEMORY') {
      return new Refusal(
        'too_large',
        `A report may take at most ${reportMemoryBytes} bytes of memory.`,
      );
    }
    const cause = 'The report could not be printed. One of its pictures or fonts may be damaged.';
    return new Refusal('failed', cause, { detail: message });
  }
}

function startPress({ reportMemoryBytes }: Limits): Worker {
  const maxOldGenerationSizeMb = reportMemoryBytes / MEGABYTE;
  return startThread('press-thread', import.meta.url, {
    resourceLimits: { maxOldGenerationSizeMb, maxYoungGenerationSizeMb: YOUNG_MEGABYTES },
  });
}
