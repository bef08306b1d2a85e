import type { Verdict } from '#shared/model/command';
import { NOTICEABLE_CLOCK_ERROR } from '#shared/model/device';
import { Refusal } from '#shared/model/problem';
import { encodeFrame } from '#shared/protocol/codec';
import { CLOSE, COMMAND_WINDOW } from '#shared/protocol/messages';
import type { GivenBack, Hello, SentCommand } from '#shared/protocol/messages';
import { planDeviceCommand, type Submission } from '../commit/commands';
import type { Plan } from '../commit/plans';
import type { Core } from '../core';
import { takeBack } from '../replay/offers';
import { firstEntryAfter } from '../store/history';
import type { Link } from './link';

/** Takes one device's commands, strictly in the order sent. */
export class Upstream {
  readonly #waiting: { message: SentCommand | GivenBack; release(): void }[] = [];
  readonly #clockError: number | undefined;

  constructor(
    readonly core: Core,
    readonly link: Link,
    readonly hello: Hello,
    /** A first verdict travels with its commit. This is told of those that have to be repeated. */
    readonly onResend: (verdict: Verdict) => void,
  ) {
    const error = Math.round(hello.now - core.now());
    this.#clockError = Math.abs(error) > NOTICEABLE_CLOCK_ERROR ? error : undefined;
  }

  accept(message: SentCommand | GivenBack, bytes: Uint8Array): void {
    // The device is about to learn of a restore. It then connects again, and gives back first.
    const { epoch } = this.core.committer.head;
    if ((this.hello.cursor?.epoch ?? epoch) !== epoch) return;
    // Twice the window, since resends are counted here after the device has their verdicts.
    if (this.#waiting.length >= 2 * COMMAND_WINDOW) {
      this.link.close(CLOSE.malformed, `At most ${COMMAND_WINDOW} commands may await a verdict.`);
    } else if (this.#waiting.push({ message, release: this.link.hold(bytes) }) === 1) {
      this.#work().catch((error) => this.#fail(error));
    }
  }

  async #work(): Promise<void> {
    const { core, link, hello } = this;
    const sender = { username: link.username, device: hello.device, clockError: this.#clockError };
    for (let next = this.#waiting[0]; next; next = this.#waiting[0]) {
      const { message, release } = next;
      if (!(await link.isAuthorized())) return this.#abandon();
      if (message.kind === 'givenBack') {
        await takeBack(core, sender, message);
        await link.send(encodeFrame({ takenBack: message.through }));
      } else {
        const { verdict, isResend } = await core.committer.run(planSent(core, sender, message));
        if (isResend) this.onResend(verdict);
      }
      this.#waiting.shift();
      release();
    }
  }

  /** The link is closing, and the device sends these again on its next. */
  #abandon(): void {
    for (const { release } of this.#waiting.splice(0)) release();
  }

  #fail(error: unknown): void {
    this.#abandon();
    if (!(error instanceof Refusal)) return this.link.fail(error);
    const isSignedOut = error.problem.code === 'unauthorized';
    this.link.close(isSignedOut ? CLOSE.signedOut : CLOSE.malformed, error.message);
  }
}

/** A version from before a restore may be another's number now, so time says what was seen (G9). */
function planSent(
  core: Core,
  sender: Omit<Submission, 'command'> & { device: string },
  { command, seenAt }: SentCommand,
): Plan<{ verdict: Verdict; isResend: boolean }> {
  if (seenAt === undefined) return planDeviceCommand(core, { ...sender, command });
  return async (view) => {
    const { version = 0 } = (await view.document(command.document)) ?? {};
    const unseen = await firstEntryAfter(view.sql, command.document, seenAt);
    const seenVersion = unseen ? unseen.version - 1 : version;
    return planDeviceCommand(core, { ...sender, command: { ...command, seenVersion } })(view);
  };
}
