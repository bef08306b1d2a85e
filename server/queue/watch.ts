import type { Commit } from '../commit/transaction';
import type { Core } from '../core';

/** Lets requests wait for the queue to move, at no cost while it is still. */
export class RunWatch {
  readonly #core: Core;
  readonly #waiting = new Set<() => void>();
  #changedAt: number;
  #isClosed = false;

  /** `isNews` narrows the watch to one outcome of runs. */
  constructor(
    core: Core,
    readonly isNews = (commit: Commit) => commit.hasRunChanges,
  ) {
    this.#core = core;
    this.#changedAt = core.committer.head.seq;
    core.committer.on('commit', this.#hear);
  }

  /** Take it before reading, so that no change falls between the reading and the wait. */
  get asOf(): number {
    return this.#changedAt;
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  /** Resolves once runs have changed since `asOf`, the time is up, or the server is stopping. */
  async changedSince(asOf: number, milliseconds: number): Promise<void> {
    if (this.#isClosed || asOf !== this.#changedAt) return;
    await new Promise<void>((resolve) => {
      const release = (): void => {
        clearTimeout(deadline);
        this.#waiting.delete(release);
        resolve();
      };
      const deadline = setTimeout(release, milliseconds);
      this.#waiting.add(release);
    });
  }

  close(): void {
    this.#isClosed = true;
    this.#core.committer.off('commit', this.#hear);
    for (const release of this.#waiting) release();
  }

  readonly #hear = (commit: Commit): void => {
    if (!this.isNews(commit)) return;
    this.#changedAt = commit.through;
    for (const release of this.#waiting) release();
  };
}
