import type { ImportState, SampleRow, Tally } from '#shared/model/import';
import { Refusal } from '#shared/model/problem';
import type { Core } from '../core';
import { DISK_FULL, isDiskFull } from '../disk-full';
import type { Format, Sheet, Value } from '../export/sheet';
import { openScratch } from '../store/scratch';
import { Ambiguity } from './ambiguity';
import type { Layout } from './columns';
import type { Entry } from './entries';
import { addTo, importFile, tallyOf, type Import, type Watcher } from './import';
import { sampleOf } from './preview';
import type { Row } from './table';

const MAX_REFUSALS_SHOWN = 100;
const SAMPLE_ROWS = 3;
const REASON = 'Why it was refused';

/** One preview or import that a screen follows. It keeps the refused rows, to be corrected. */
export class Pass {
  state: ImportState = { state: 'running', tally: tallyOf() };
  format: Format = 'csv';
  readonly ended: Promise<void>;
  readonly #stop = new AbortController();
  readonly #refused = openScratch('CREATE TABLE rows (row TEXT, reason TEXT)');
  readonly #sample: SampleRow[] = [];
  #layout: Layout | undefined;

  constructor(
    readonly core: Core,
    request: Omit<Import, 'limits' | 'watcher'>,
  ) {
    const watcher: Watcher = {
      signal: this.#stop.signal,
      onOutline: (outline, { format }) => {
        this.format = format;
        this.#update({ outline });
      },
      onSurvey: (total, layout) => {
        this.#layout = layout;
        this.#update({ total, sample: this.#sample });
      },
      onPart: (part, entries) => this.#note(part, entries),
    };
    this.ended = importFile({ ...request, limits: core.limits, watcher }).then(
      () => this.#update({ state: 'finished' }),
      (error) => this.#update(this.#endingFor(error)),
    );
  }

  /** What has been written stays. */
  cancel(): Promise<void> {
    this.#stop.abort();
    return this.ended;
  }

  async close(): Promise<void> {
    await this.cancel();
    this.#refused.close();
  }

  /** Under the file's own headings, so that they can be imported again as they are. */
  refusedRows(): Sheet {
    const headings = this.state.outline?.headings ?? [];
    // A file that was itself refused rows gets its reasons replaced.
    const kept = [...headings.keys()].filter((index) => headings[index] !== REASON);
    const next = this.#refused.prepare('SELECT row, reason FROM rows WHERE rowid = ?').raw();
    async function* rows(): AsyncIterable<Value[]> {
      for (let number = 1; ; number += 1) {
        const [json, reason = ''] = (next.get(number) ?? []) as string[];
        if (json === undefined) return;
        const row: Row = JSON.parse(json);
        const beyond = row.cells.slice(headings.length);
        yield [...kept.map((index) => valueOf(row, index)), reason, ...beyond];
      }
    }
    const names = kept.map((index) => headings[index] ?? '');
    return { name: 'Refused rows', timezone: 'UTC', headings: [...names, REASON], rows: rows() };
  }

  #note(part: Tally, entries: readonly Entry[]): void {
    addTo(this.state.tally, part, MAX_REFUSALS_SHOWN);
    const reasons = new Map(part.refused.map(({ row, message }) => [row, message]));
    const keep = this.#refused.prepare('INSERT INTO rows VALUES (?, ?)');
    for (const { rows } of entries) {
      for (const row of rows.slice(0, SAMPLE_ROWS - this.#sample.length)) {
        if (this.#layout) this.#sample.push(sampleOf(this.core, this.#layout, row));
      }
      if (!rows.some(({ number }) => reasons.has(number))) continue;
      for (const row of rows) keep.run(JSON.stringify(row), reasons.get(row.number) ?? '');
    }
  }

  #update(change: Partial<ImportState>): void {
    this.state = { ...this.state, ...change };
  }

  #endingFor(error: unknown): Partial<ImportState> {
    if (error === this.#stop.signal.reason) return { state: 'cancelled' };
    if (error instanceof Ambiguity) return { state: 'failed', question: error.question };
    if (error instanceof Refusal) return { state: 'failed', failure: error.message };
    this.core.report(error);
    if (isDiskFull(error)) return { state: 'failed', failure: DISK_FULL };
    return { state: 'failed', failure: 'The server met an error. Its log has the cause.' };
  }
}

function valueOf({ cells, typed }: Row, index: number): Value {
  const text = cells[index] ?? '';
  const { number, moment } = typed?.[index] ?? {};
  if (moment) return moment.endsWith(' 00:00') ? text : moment;
  // A code with leading zeros stays text. An amount does not, or its format could be misread.
  const isCode = number !== text && /^\d[\d -]*$/.test(text) && Number.isInteger(Number(number));
  return number && !isCode ? { kind: 'number', text: number } : text;
}
