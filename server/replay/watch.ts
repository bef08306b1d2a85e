import { Mutex } from 'async-mutex';
import type { Commit } from '../commit/transaction';
import type { Core } from '../core';
import { retryReplays } from './offers';

/**
 * Tries waiting replays again when something other than a replay may have made way for them: a
 * device's command, an entry that a person has settled, or a change to the app or to a user.
 */
export class ReplayWatch {
  readonly #core: Core;
  readonly #retrying = new Mutex();
  #configVersion = -1;
  #timer: NodeJS.Timeout | undefined;

  constructor(core: Core) {
    this.#core = core;
    core.committer.on('commit', this.#hear);
    this.#soon();
  }

  async retry(): Promise<void> {
    const core = this.#core;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    await this.#retrying.runExclusive(() => {
      const { version } = core.committer.config;
      const isReconfigured = version !== this.#configVersion;
      this.#configVersion = version;
      return retryReplays(core, isReconfigured ? 'refused' : null);
    });
  }

  close(): Promise<void> {
    this.#core.committer.off('commit', this.#hear);
    clearTimeout(this.#timer);
    return this.#retrying.waitForUnlock();
  }

  readonly #hear = ({ verdicts, inbox, isComplete }: Commit): void => {
    if (verdicts.length > 0 || inbox.length > 0 || !isComplete) this.#soon();
  };

  #soon(): void {
    this.#timer ??= setTimeout(() => this.retry().catch(this.#core.report), 1_000).unref();
  }
}
