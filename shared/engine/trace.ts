import { shortened } from '../expressions/text';
import { Refusal } from '../model/problem';
import type { Secrets } from './secrets';

export interface TraceStep {
  readonly depth: number;
  readonly label: string;
  /** The rule's name. Left out for the action, trigger or process that holds a tree. */
  readonly rule?: string;
  state: 'done' | 'skipped' | 'failed';
  /** Why it was skipped, or how it failed. */
  reason?: string;
  readonly values: { source: string; value: string }[];
  milliseconds: number;
}

export interface TraceRecord {
  readonly steps: readonly TraceStep[];
  /** How many more steps ran than are listed. */
  readonly omitted: number;
}

const MAX_STEPS = 500;
const MAX_VALUES = 50;
const LONGEST_TEXT = 500;

/** What a run did, rule by rule, for admins to read. */
export class Trace implements TraceRecord {
  readonly steps: TraceStep[] = [];
  omitted = 0;
  readonly #open: TraceStep[] = [];

  constructor(
    readonly secrets: Secrets,
    readonly stopwatch: () => number,
  ) {}

  async step<T>(label: string, rule: string | undefined, work: () => Promise<T>): Promise<T> {
    const depth = this.#open.length;
    const step: TraceStep = { depth, label, rule, state: 'done', values: [], milliseconds: 0 };
    const isListed = this.steps.length < MAX_STEPS;
    if (isListed) this.steps.push(step);
    else this.omitted += 1;

    const start = this.stopwatch();
    this.#open.push(step);
    try {
      return await work();
    } catch (error) {
      if (error instanceof Refusal) this.#fail(step, error, isListed);
      throw error;
    } finally {
      this.#open.pop();
      step.milliseconds = Math.round((this.stopwatch() - start) * 100) / 100;
    }
  }

  skip(reason: string): void {
    const step = this.#open.at(-1);
    if (step) Object.assign(step, { state: 'skipped', reason: this.#shown(reason) });
  }

  note(source: string, value: string): void {
    const values = this.#open.at(-1)?.values;
    if (!values || values.length >= MAX_VALUES) return;
    values.push({ source: this.#shown(source), value: this.#shown(value) });
  }

  /** However long a run was, the step at which it failed is listed. */
  #fail(step: TraceStep, { problem }: Refusal, isListed: boolean): void {
    step.state = 'failed';
    step.reason = this.#shown([problem.message, problem.detail].filter(Boolean).join(' '));
    if (isListed || this.steps.length > MAX_STEPS) return;
    this.steps.push(step);
    this.omitted -= 1;
  }

  #shown(text: string): string {
    return shortened(this.secrets.conceal(text), LONGEST_TEXT);
  }
}
