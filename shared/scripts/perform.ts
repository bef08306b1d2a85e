import type { Context } from '../engine/context';
import { own } from '../expressions/values';
import type { Json, Values } from '../model/document';
import { Refusal, type Problem } from '../model/problem';
import { METHODS, type Caller } from './api';
import { FACTS } from './facts';
import {
  lineIn,
  readFromScript,
  scriptRequest,
  type ScriptAnswer,
  type ScriptRequest,
  type Thrown,
} from './protocol';

export interface Performance {
  readonly code: string;
  readonly parameters: Values;
  /** Not the code itself, or a retry after mending a script would make its calls again. */
  readonly site: string;
}

/** Runs a script in the transaction of the rule that holds it, and gives what it returns. */
export async function performScript(context: Context, performance: Performance): Promise<Json> {
  const { run } = context;
  await run.server.pause();
  const conversation = new Conversation(context, performance);
  const ending = await run.server.runScript({
    code: performance.code,
    seed: run.server.derive(run.effectKey(performance.site)),
    serve: (request) => conversation.serve(request),
  });

  const { scriptMilliseconds, scriptBytes } = run.limits;
  switch (ending.kind) {
    case 'returned':
      return ending.value;
    case 'threw':
      throw conversation.refusalFor(ending);
    case 'stuck':
      throw stopped(context, 'waits for a promise that will never settle');
    case 'time':
      throw stopped(context, `passed the limit of ${scriptMilliseconds} ms of computing`);
    case 'memory':
      throw stopped(context, `passed the limit of ${scriptBytes} bytes of memory`);
    case 'nesting':
      throw stopped(context, 'was set off by too many scripts within each other');
  }
}

function stopped({ place }: Context, cause: string): Refusal {
  return new Refusal('failed', `${place} was stopped: its script ${cause}.`);
}

/** Answers the requests of one execution. */
class Conversation implements Caller {
  readonly site: string;
  readonly #parameters: Values;
  readonly #problems: Problem[] = [];
  #calls = 0;
  #size = 0;

  constructor(
    readonly context: Context,
    { site, parameters }: Performance,
  ) {
    this.site = site;
    this.#parameters = parameters;
  }

  /** A script may catch a refusal, but neither a limit nor anything else that is thrown here. */
  async serve(request: string): Promise<string> {
    await this.#count(request);
    const asked = readFromScript(scriptRequest, request);
    let answer: ScriptAnswer;
    try {
      answer = { value: (await this.#answer(asked)) ?? null };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { code, message, detail } = error.problem;
      const refusal = this.#problems.push(error.problem) - 1;
      answer = { refusal, code, message: sentences(message, detail) };
      this.context.run.trace?.note('refused', answer.message);
    }
    return JSON.stringify(answer);
  }

  refusalFor({ text, stack, refusal = -1 }: Thrown): Refusal {
    const line = lineIn(stack);
    const failed = { code: 'failed', message: `${this.context.place} failed.` } as const;
    const problem = this.#problems[refusal] ?? { ...failed, detail: text.replace(/\.?$/, '.') };
    const detail = sentences(problem.detail, line && `See line ${line} of the script.`);
    return Refusal.of({ ...problem, detail });
  }

  /** What a script hands over may stay in the server's memory, so that counts too (G12). */
  async #count(request: string): Promise<void> {
    const { context } = this;
    const { scriptCalls, scriptBytes } = context.run.limits;
    this.#calls += 1;
    this.#size += request.length;
    if (this.#calls > scriptCalls) {
      throw stopped(context, `passed the limit of ${scriptCalls} calls`);
    }
    if (this.#size > scriptBytes) {
      throw stopped(context, `passed the limit of ${scriptBytes} bytes in its calls`);
    }
    await context.step();
  }

  async #answer({ name, inputs }: ScriptRequest): Promise<Json | undefined> {
    if (name === 'parameters') return this.#parameters;
    return own(METHODS, name)?.(this, inputs) ?? own(FACTS, name)?.(this.context);
  }
}

function sentences(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
