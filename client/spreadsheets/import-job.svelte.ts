import type { ImportOptions, ImportState, Outline } from '#shared/model/import';
import { NoConnection, type Call } from '../session/api';
import { download } from '../session/download';
import { session } from '../session/session.svelte';

const RETRY_MS = 2000;

/** One file on its way in: uploaded once, previewed after each change, and then imported. */
export class ImportJob {
  options = $state.raw<ImportOptions>({});
  /** It outlasts the preview that found it, so that the screen keeps still during the next. */
  outline = $state.raw<Outline>();
  pass = $state.raw<ImportState>();
  isWriting = $state(false);
  /** Set from a change until the server has first answered to it. */
  isStale = $state(true);
  failure = $state<string>();
  readonly #path: Promise<string>;
  /** Passes must reach the server in order, or an older one could take a newer one's place. */
  #starting: Promise<unknown> = Promise.resolve();
  #turn = 0;

  /** Without a type, the rows are users. */
  constructor(
    readonly file: File,
    readonly type: string | undefined,
    key?: string,
  ) {
    const upload = session.request<{ id: string }>('/imports', { method: 'POST', body: file });
    this.#path = upload.then(({ id }) => `/imports/${id}`);
    void this.change({ key });
  }

  change(options: ImportOptions): Promise<void> {
    this.options = { ...this.options, ...options };
    return this.#follow(true);
  }

  /** All that the preview showed, so that the import reads the file in just that way. */
  get settled(): ImportOptions {
    const { sheet, key, columns } = this.outline ?? {};
    return { ...this.options, sheet, key, columns };
  }

  start(): Promise<void> {
    this.options = this.settled;
    this.isWriting = true;
    this.pass = undefined;
    return this.#follow(false);
  }

  async cancel(): Promise<void> {
    await this.#starting;
    await this.#ask('/cancel', { method: 'POST' });
  }

  async saveRefused(): Promise<void> {
    const ending = this.outline?.sheet === undefined ? 'csv' : 'xlsx';
    const name = `${this.file.name.replace(/\.\w+$/, '')} (refused).${ending}`;
    await download(`${await this.#path}/refused`, name);
  }

  /** An import that has started goes on. The server drops a forgotten file by itself. */
  close(): void {
    this.#turn += 1;
    this.#starting.then(() => this.#ask('', { method: 'DELETE' })).catch(() => undefined);
  }

  async #ask(suffix: string, call?: Call): Promise<ImportState> {
    return session.request((await this.#path) + suffix, call);
  }

  async #follow(preview: boolean): Promise<void> {
    const turn = (this.#turn += 1);
    const body = { ...this.options, type: this.type, preview };
    const started = this.#starting.then(() => this.#ask('', { method: 'PUT', body }));
    this.#starting = started.catch(() => undefined);
    this.isStale = true;
    this.failure = undefined;
    try {
      for (let pass = await started; turn === this.#turn; pass = await this.#news(turn, pass)) {
        this.pass = pass;
        this.outline = pass.outline ?? this.outline;
        this.isStale = false;
        if (pass.state !== 'running') return;
      }
    } catch (error) {
      if (turn === this.#turn) this.failure = (error as Error).message;
    }
  }

  /** The server goes on while the connection is away, so this waits for it to come back. */
  async #news(turn: number, last: ImportState): Promise<ImportState> {
    try {
      const pass = await this.#ask('');
      if (turn === this.#turn) this.failure = undefined;
      return pass;
    } catch (error) {
      if (!(error instanceof NoConnection)) throw error;
      if (turn === this.#turn) {
        this.failure = 'The connection is lost. The server goes on with this meanwhile.';
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      return last;
    }
  }
}
