import type { Command, Verdict } from '#shared/model/command';
import { NOTICEABLE_CLOCK_ERROR } from '#shared/model/device';
import { Refusal } from '#shared/model/problem';
import { CLOSE, COMMAND_WINDOW, type Hello } from '#shared/protocol/messages';
import { planDeviceCommand } from '../commit/commands';
import type { Core } from '../core';
import type { Link } from './link';

/** Takes one device's commands, strictly in the order sent. */
export class Upstream {
  readonly #waiting: Command[] = [];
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

  accept(command: Command): void {
    // Twice the window, since resends are counted here after the device has their verdicts.
    if (this.#waiting.length >= 2 * COMMAND_WINDOW) {
      this.link.close(CLOSE.malformed, `At most ${COMMAND_WINDOW} commands may await a verdict.`);
    } else if (this.#waiting.push(command) === 1) {
      this.#work().catch((error) => this.#fail(error));
    }
  }

  async #work(): Promise<void> {
    const { core, link, hello } = this;
    const sender = { username: link.username, device: hello.device, clockError: this.#clockError };
    for (let command = this.#waiting[0]; command; command = this.#waiting[0]) {
      if (!(await link.isAuthorized())) return;
      const plan = planDeviceCommand(core, { ...sender, command });
      const { verdict, isResend } = await core.committer.run(plan);
      if (isResend) this.onResend(verdict);
      this.#waiting.shift();
    }
  }

  #fail(error: unknown): void {
    if (!(error instanceof Refusal)) return this.link.fail(error);
    const isSignedOut = error.problem.code === 'unauthorized';
    this.link.close(isSignedOut ? CLOSE.signedOut : CLOSE.malformed, error.message);
  }
}
