import { Refusal } from '#shared/model/problem';
import { NoConnection } from '../../session/api';
import type { Device } from '../device';
import { forgetOld } from '../give-back';
import { Chore } from './chore';
import { DeviceFiles } from './device-files';
import { isSending } from './owed';
import { evict, filesWanted } from './stock';
import { uploadOwed } from './upload';

/** Stock is taken at most this often while documents change, and at least once a minute. */
const STOCK_DELAY_MS = 3_000;
const STOCK_INTERVAL_MS = 60_000;
const EVICTION_INTERVAL_MS = 10 * 60_000;

/** Moves files for as long as the leading tab is connected: owed ones up, and wanted ones down. */
export class Courier {
  readonly #chores: Chore[];
  readonly #stopWatching: () => void;
  readonly #clock: ReturnType<typeof setInterval>;
  #evictedAt = -Infinity;

  constructor(
    readonly device: Device,
    readonly token: string,
  ) {
    const report = (error: unknown): void => {
      if (!(error instanceof NoConnection || error instanceof Refusal)) device.report(error);
    };
    const refused = new Set<string>();
    const sending = new Chore((signal) => uploadOwed(device, { token, signal }, refused), report);
    const stocking = new Chore((signal) => this.#takeStock(signal), report);
    this.#chores = [sending, stocking];

    let revision: number | undefined;
    const look = (): void => {
      if (device.mirror.owed.size > 0) sending.ask();
      if (revision !== device.mirror.progress.revision) stocking.ask(STOCK_DELAY_MS);
      revision = device.mirror.progress.revision;
    };
    this.#stopWatching = device.subscribe(look);
    this.#clock = setInterval(() => stocking.ask(STOCK_DELAY_MS), STOCK_INTERVAL_MS);
    look();
  }

  close(): void {
    this.#stopWatching();
    clearInterval(this.#clock);
    for (const chore of this.#chores) chore.stop();
  }

  async #takeStock(signal: AbortSignal): Promise<void> {
    const { device } = this;
    const { mirror } = device;
    if (!mirror.progress.isFilled) return;
    const wanted = filesWanted(mirror);
    if (performance.now() - this.#evictedAt > EVICTION_INTERVAL_MS) {
      await forgetOld(device);
      await evict(device, wanted);
      this.#evictedAt = performance.now();
    }

    const files = new DeviceFiles(device, this.token);
    const held = new Set(await mirror.database.copies.toCollection().primaryKeys());
    for (const file of wanted.values()) {
      // Unsent files have the line first.
      if (signal.aborted || [...mirror.owed.values()].some(isSending)) return;
      if (held.has(file.hash)) continue;
      // On a full disk every file would be fetched again each time.
      const content = await files.open(file);
      if (content && !(await mirror.database.copies.get(file.hash))) return;
    }
  }
}
