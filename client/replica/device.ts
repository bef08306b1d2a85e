import { Mutex } from 'async-mutex';
import { Borrowed } from './borrowed';
import { loadEngine } from './engine';
import type { Mirror } from './mirror';
import { Prediction } from './prediction';

export interface DeviceOptions {
  now(): number;
  /** Takes the errors that no caller is there to be told of. */
  report(error: unknown): void;
  /** Called after this tab has changed the database. */
  onChange(): void;
}

/** This tab's picture of the device, and the one way to change it. */
export class Device {
  readonly borrowed = new Borrowed(() => this.notify());
  prediction: Prediction;
  /** The last write found no room. Some browsers report a fixed amount as free even then. */
  isFull = false;
  readonly now: DeviceOptions['now'];
  readonly report: DeviceOptions['report'];
  readonly #onChange: DeviceOptions['onChange'];
  readonly #mutex = new Mutex();
  readonly #listeners = new Set<() => void>();

  constructor(
    readonly mirror: Mirror,
    options: DeviceOptions,
  ) {
    this.prediction = new Prediction(mirror, this.borrowed);
    this.now = options.now;
    this.report = options.report;
    this.#onChange = options.onChange;
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  notify(): void {
    for (const listener of this.#listeners) listener();
  }

  /** Runs a write by itself, and resolves once it is on disk and in the picture. */
  change<T>(write: () => Promise<T>): Promise<T> {
    return this.#mutex.runExclusive(async () => {
      const result = await write().catch((error) => {
        this.isFull = (error?.inner ?? error)?.name === 'QuotaExceededError';
        throw error;
      });
      this.isFull = false;
      await this.#read();
      this.#onChange();
      return result;
    });
  }

  /** Takes in what other tabs have written. */
  refresh(): Promise<void> {
    return this.#mutex.runExclusive(() => this.#read());
  }

  close(): Promise<void> {
    return this.#mutex.runExclusive(() => this.mirror.database.close());
  }

  /** Replaying awaits no I/O, so no frame is drawn between the new state and its prediction. */
  async #read(): Promise<void> {
    const { mirror } = this;
    const { device } = mirror.progress;
    const reading = await mirror.read();
    if (reading.outbox.length > 0) await loadEngine().catch(this.report);
    mirror.adopt(reading);
    const isCurrent =
      mirror.progress.revision === this.prediction.revision && mirror.progress.device === device;
    const prediction = isCurrent ? this.prediction : new Prediction(mirror, this.borrowed);
    await prediction.replay(mirror.outbox, this.report);
    this.prediction = prediction;
    this.notify();
  }
}
