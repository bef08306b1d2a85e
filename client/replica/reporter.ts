import { deepEqual } from 'fast-equals';
import type { DeviceReport, Unsent } from '#shared/model/device';
import type { Device } from './device';

/** The part of a report that only the browser knows. */
export type Facts = Omit<DeviceReport, keyof Unsent>;

/** A little less than the time between heartbeats. */
const PAUSE_MILLISECONDS = 10_000;

/** Tells the server how this device is: when a socket opens, and after that only what is news. */
export class Reporter {
  #last: DeviceReport | undefined;
  #lookedAt = -Infinity;
  #isLooking = false;

  constructor(
    readonly device: Device,
    readonly describe: () => Promise<Facts>,
    readonly send: (report: DeviceReport) => void,
  ) {}

  /** Cheap to call often. An outbox that has drained is told at once, as the device may soon go. */
  look(): void {
    const { device } = this;
    const hasDrained = Boolean(this.#last?.commands) && device.mirror.outbox.length === 0;
    const isDue = Math.abs(device.now() - this.#lookedAt) >= PAUSE_MILLISECONDS;
    if (this.#isLooking || !(isDue || hasDrained)) return;
    this.#isLooking = true;
    this.#lookedAt = device.now();
    this.describe()
      .then((facts) => this.tell(facts), device.report)
      .finally(() => (this.#isLooking = false));
  }

  tell(facts: Facts): void {
    const { outbox, drafts, owed } = this.device.mirror;
    const files = new Set([...owed.values()].flatMap((it) => Object.keys(it.files))).size;
    const free = this.device.isFull ? 0 : facts.free;
    const report = { ...facts, free, commands: outbox.length, drafts: drafts.size, files };
    if (!deepEqual(report, this.#last)) this.send(report);
    this.#last = report;
  }
}
