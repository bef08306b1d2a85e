const FIRST_RETRY_MS = 1_000;
const LAST_RETRY_MS = 30_000;

/** Background work that never overlaps itself, and after a failure is tried again ever more slowly. */
export class Chore {
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isRunning = false;
  #isWanted = false;
  #retry = FIRST_RETRY_MS;
  readonly #stopping = new AbortController();

  constructor(
    readonly work: (signal: AbortSignal) => Promise<void>,
    readonly onFailure: (error: unknown) => void,
  ) {}

  /** Does nothing if a turn is already due. */
  ask(delay = 0): void {
    if (this.#stopping.signal.aborted) return;
    if (this.#isRunning) this.#isWanted = true;
    else this.#timer ??= setTimeout(() => this.#run(delay), delay);
  }

  stop(): void {
    this.#stopping.abort();
    clearTimeout(this.#timer);
  }

  async #run(delay: number): Promise<void> {
    const { signal } = this.#stopping;
    this.#timer = undefined;
    this.#isRunning = true;
    this.#isWanted = false;
    try {
      await this.work(signal);
      this.#retry = FIRST_RETRY_MS;
      this.#isRunning = false;
      if (this.#isWanted) this.ask(delay);
    } catch (error) {
      if (!signal.aborted) this.onFailure(error);
      this.#isRunning = false;
      this.ask(this.#retry);
      this.#retry = Math.min(2 * this.#retry, LAST_RETRY_MS);
    }
  }
}
