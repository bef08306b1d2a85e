import { deepEqual } from 'fast-equals';
import type { DeviceReport } from '#shared/model/device';
import type { Hello } from '#shared/protocol/messages';
import type { Work } from '../commit/plans';
import type { Core } from '../core';
import { newId } from '../ids';
import { touchDevice, writeContact, type Contact } from '../store/devices';

/** After a crash, the last contact of a device that was connected is at most this much too early. */
const TOUCH_MILLISECONDS = 15 * 60_000;

/** No clock is further off than this and still a clock. */
const LARGEST_CLOCK_ERROR = 1e15;

/** Keeps the fleet's record of one connection. It writes on news, and not for each heartbeat. */
export class Presence {
  readonly #core: Core;
  #contact: Omit<Contact, 'seenAt'>;
  #writtenAt = 0;
  #isWaiting = false;
  #hasLeft = false;

  constructor(core: Core, signIn: Pick<Contact, 'username' | 'token'>, hello: Hello) {
    const error = Math.round(hello.now - core.now());
    const clockError = Math.max(-LARGEST_CLOCK_ERROR, Math.min(error, LARGEST_CLOCK_ERROR));
    this.#core = core;
    const place = { server: core.cluster.id, socket: newId() };
    this.#contact = { ...signIn, ...place, id: hello.device, clockError };
    this.#record();
  }

  take(report: DeviceReport): void {
    if (deepEqual(report, this.#contact.report)) return;
    this.#contact = { ...this.#contact, report };
    this.#record();
  }

  heartbeat(): void {
    if (this.#core.now() - this.#writtenAt > TOUCH_MILLISECONDS) this.#touch();
  }

  leave(): void {
    this.#contact = { ...this.#contact, server: null };
    this.#touch();
    this.#hasLeft = true;
  }

  /** However fast reports come, one write waits at a time, and it takes the latest (G12). */
  #record(): void {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    this.#write(({ sql }) => {
      this.#isWaiting = false;
      return writeContact(sql, { ...this.#contact, seenAt: this.#seenAt });
    });
  }

  #touch(): void {
    this.#write(({ sql }) => touchDevice(sql, { ...this.#contact, seenAt: this.#seenAt }));
  }

  get #seenAt(): string {
    return new Date(this.#writtenAt).toISOString();
  }

  #write(work: Work<void>): void {
    if (this.#hasLeft) return;
    const { committer, now, report } = this.#core;
    this.#writtenAt = now();
    committer.write(work).catch((error) => {
      this.#isWaiting = false;
      report(error);
    });
  }
}
