import type { Scope } from '../expressions/scope';
import { compileExpression } from '../expressions/compile';
import { compileTemplate, type Template } from '../expressions/template';
import { isTrue, toText, type Value } from '../expressions/values';
import type { Parsing } from '../fields/parse';
import type { Document, Json, Values } from '../model/document';
import { Refusal } from '../model/problem';
import { NO_LINEAGE, type Lineage } from '../model/task';
import type { User } from '../model/user';
import { ruleNamed } from '../rules/registry';
import { Termination, type Rule, type RuleType } from '../rules/rule';
import type { Job } from './job';
import type { Roots, Run } from './run';
import { CONCEALED } from './secrets';

type Escape = Parameters<Template['render']>[1];

/** What one tree of rules is about. */
export interface Subject {
  /** For a document that is being deleted, this stays readable after it has left the buffer. */
  readonly document?: Document;
  readonly change?: Scope['change'];
  readonly event?: Json;
  /** The name of the process whose rules these are. */
  readonly process?: string;
  /** In a pipeline. Its item is `ITEM`, wherever no loop has one. */
  readonly job?: Job;
  /** `USER`. It is handed down to the trees that this one sets off. */
  readonly user?: User;
  /** The Run As user, whose rights bound the rules. Without one they have the app's. */
  readonly authority?: User;
  readonly timezone?: string;
}

/** How many steps a run takes before it lets other work have a turn. */
const STEPS_BETWEEN_PAUSES = 1_000;

/** The interpreter, and all that a rule can read while it runs. */
export class Context {
  readonly variables = new Map<string, unknown>();
  /** The fields that rules have set on the running document, as opposed to the user. */
  readonly assigned: Values = {};
  /** Names the running rule in messages. */
  place = 'A condition';
  #item: unknown;

  /** Where every run starts: about nothing yet. */
  static root(run: Run): Context {
    return new Context(run, {}, run.origin.lineage ?? NO_LINEAGE);
  }

  private constructor(
    readonly run: Run,
    readonly subject: Subject,
    readonly lineage: Lineage,
    readonly outer?: Context,
  ) {}

  /** The ids of the running document and of those whose rules set these off, outermost first. */
  get documentIds(): string[] {
    const { document } = this.subject;
    return [...(this.outer?.documentIds ?? []), ...(document ? [document.id] : [])];
  }

  get user(): User {
    return this.subject.user ?? this.run.origin.user;
  }

  /** How the rules' results become stored values: in the time zone that they were worked out in. */
  get parsing(): Parsing {
    const { run } = this;
    const { timezone = run.timezone } = this.subject;
    return { timezone, limits: run.limits, newLineId: () => run.newLineId() };
  }

  /** The running document as it is now. Publishing keeps rules that need one where there is one. */
  get document(): Document {
    const document = this.#current();
    if (!document) throw new Refusal('failed', 'This rule needs a document to work on.');
    return document;
  }

  /** The context of a tree that this one sets off. */
  within(label: string, subject: Subject): Context {
    const lineage = this.lineageOf(label, subject.process);
    const user = subject.user ?? this.user;
    return new Context(this.run, Object.assign({}, subject, { user }), lineage, this);
  }

  /** The context of a queued process, whose step was added to its lineage when it was queued. */
  resuming(subject: Subject): Context {
    return new Context(this.run, subject, this.lineage);
  }

  /** One step further along the chain, or a failure that names the loop (G12). */
  lineageOf(label: string, process?: string): Lineage {
    const { chainDepth, processRepeats } = this.run.limits;
    const { chain, repeats } = this.lineage;
    if (process !== undefined && process === this.subject.process) {
      if (repeats < processRepeats) return { chain, repeats: repeats + 1 };
      throw new Refusal('failed', `${label} may start itself at most ${processRepeats} times.`);
    }
    if (chain.length < chainDepth) return { chain: [...chain, label], repeats: 0 };
    const steps = [...new Set([...chain, label])].join(' → ');
    throw new Refusal('failed', `Rules set each other off more than ${chainDepth} deep: ${steps}.`);
  }

  /** Runs a whole tree. False if a Terminate rule ended it early, with success. */
  async runTree(rules: readonly Rule[], label = this.lineage.chain.at(-1) ?? ''): Promise<boolean> {
    const { trace } = this.run;
    const work = (): Promise<void> => this.runRules(rules);
    try {
      await (trace ? trace.step(label, undefined, work) : work());
      return true;
    } catch (error) {
      if (error instanceof Termination) return false;
      throw error;
    }
  }

  async runRules(rules: readonly Rule[]): Promise<void> {
    const { trace } = this.run;
    for (const rule of rules) {
      const type = ruleNamed(rule.rule);
      const work = (): Promise<void> => this.#runRule(rule, type);
      await (trace ? trace.step(rule.label ?? type.label, rule.rule, work) : work());
    }
  }

  /** Counts one unit of work against the run's limit. */
  async step(): Promise<void> {
    const { server } = this.run.host;
    const isRound = this.run.countSteps(1) % STEPS_BETWEEN_PAUSES === 0;
    if (isRound || server?.isPauseDue()) await server?.pause();
  }

  /** Does `work` with `ITEM` set. */
  async withItem<T>(item: unknown, work: () => Promise<T>): Promise<T> {
    const outer = this.#item;
    this.#item = item;
    try {
      return await work();
    } finally {
      this.#item = outer;
    }
  }

  evaluate(source: string): Promise<Value> {
    return this.#traced(source, (scope) => compileExpression(source).evaluate(scope));
  }

  async test(source: string): Promise<boolean> {
    return isTrue(await this.evaluate(source));
  }

  async render(source: string, escape?: Escape): Promise<string> {
    if (source === '') return source;
    return this.#traced(source, (scope) => compileTemplate(source).render(scope, escape));
  }

  compute<T>(work: (scope: Scope) => T): Promise<T> {
    return this.run.compute(work, this.#roots(), this.place);
  }

  async #runRule(rule: Rule, type: RuleType): Promise<void> {
    const { trace } = this.run;
    if (rule.disabled) return trace?.skip('It is disabled.');
    await this.step();
    this.place = `The rule "${rule.label ?? type.label}"`;
    if (rule.when === undefined || (await this.test(rule.when))) return type.run(rule, this);
    trace?.skip('Its execute condition is not met.');
  }

  async #traced<T extends Value>(source: string, work: (scope: Scope) => T): Promise<T> {
    const { secrets, trace } = this.run;
    const reads = secrets.reads;
    const value = await this.compute(work);
    const isSecret = secrets.reads > reads;
    if (isSecret && typeof value === 'string') secrets.addIfDerived(value, secrets.reads - reads);
    trace?.note(source, isSecret && typeof value !== 'string' ? CONCEALED : toText(value));
    return value;
  }

  #current(): Document | undefined {
    const { document } = this.subject;
    return document && (this.run.workspace.peek(document.id) ?? document);
  }

  #roots(): Roots {
    const { variables, user } = this;
    const { change, event, timezone = this.run.timezone } = this.subject;
    return {
      document: this.#current(),
      change,
      event,
      timezone,
      user,
      variables,
      item: this.#item === undefined ? this.subject.job?.item : this.#item,
    };
  }
}
