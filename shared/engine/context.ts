import type { Scope } from '../expressions/scope';
import { compileTemplate, type Template } from '../expressions/template';
import { isTrue, type Value } from '../expressions/values';
import { fromValue } from '../fields/convert';
import { bindFilter } from '../filters/bind';
import { parseSort } from '../filters/sort';
import { typeNamed, type DocumentType } from '../model/app';
import type { Document, Values } from '../model/document';
import { Refusal } from '../model/problem';
import type { User } from '../model/user';
import { ruleNamed } from '../rules/registry';
import { Termination, type Rule } from '../rules/rule';
import { Unknowable } from './host';
import type { Roots, Run } from './run';
import { newDocument, save, stage, withValues } from './save';

type Escape = Parameters<Template['render']>[1];

/** What one tree of rules is about. */
interface Subject {
  /** For a document that is being deleted, this stays readable after it has left the buffer. */
  readonly document?: Document;
  readonly change?: Scope['change'];
}

export interface Selection {
  readonly type: string;
  readonly filter?: string;
  readonly sort?: string;
  readonly limit?: number;
}

/** The interpreter, and all that a rule can reach while it runs. */
export class Context {
  readonly variables = new Map<string, unknown>();
  /** The fields that rules have set on the running document, as opposed to the user. */
  readonly assigned: Values = {};
  #item: unknown;
  #place = 'A condition';

  constructor(
    readonly run: Run,
    readonly subject: Subject,
    /** The labels of the actions and triggers that led here. */
    readonly chain: readonly string[],
  ) {}

  get user(): User {
    return this.run.origin.user;
  }

  /** The running document as it is now. Publishing keeps rules that need one where there is one. */
  get document(): Document {
    const document = this.#current();
    if (!document) throw new Refusal('failed', 'This rule needs a document to work on.');
    return document;
  }

  /** The context of a tree that this one sets off. */
  within(label: string, subject: Subject): Context {
    const chain = [...this.chain, label];
    const { chainDepth } = this.run.limits;
    if (chain.length <= chainDepth) return new Context(this.run, subject, chain);
    const steps = [...new Set(chain)].join(' → ');
    throw new Refusal('failed', `Rules set each other off more than ${chainDepth} deep: ${steps}.`);
  }

  /** Runs a whole tree. False if a Terminate rule ended it early, with success. */
  async runTree(rules: readonly Rule[]): Promise<boolean> {
    try {
      await this.runRules(rules);
      return true;
    } catch (error) {
      if (error instanceof Termination) return false;
      throw error;
    }
  }

  async runRules(rules: readonly Rule[]): Promise<void> {
    for (const rule of rules) {
      if (rule.disabled) continue;
      this.run.countStep();
      const type = ruleNamed(rule.rule);
      this.#place = `The rule "${rule.label ?? type.label}"`;
      if (rule.when === undefined || (await this.test(rule.when))) await type.run(rule, this);
    }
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
    return this.run.evaluate(source, this.#roots(), this.#place);
  }

  async test(source: string): Promise<boolean> {
    return isTrue(await this.evaluate(source));
  }

  render(source: string, escape?: Escape): Promise<string> {
    return this.#compute((scope) => compileTemplate(source).render(scope, escape));
  }

  /** Works out an expression for each of a type's fields named, in that field's stored form. */
  async values(type: DocumentType, sources: Readonly<Record<string, string>>): Promise<Values> {
    const values: Values = {};
    for (const [name, source] of Object.entries(sources)) {
      const field = type.fields.get(name);
      if (field) values[name] = fromValue(field, await this.evaluate(source), this.run);
    }
    return values;
  }

  async select({ type: name, filter = '', sort = '', limit }: Selection): Promise<Document[]> {
    const type = typeNamed(this.run.app, name);
    const most = this.run.limits.queryResults;
    const query = await this.#compute((scope) => ({
      type: name,
      filter: bindFilter(filter, type, scope),
      sorts: parseSort(sort, type),
      limit: Math.min(limit ?? Infinity, most + 1),
    }));
    if (this.run.host.blindSpots?.query(query)) throw new Unknowable();
    const documents = await this.run.workspace.query(query);
    if (documents.length <= most) return documents;
    throw new Refusal('failed', `${this.#place} found more than the limit of ${most} documents.`);
  }

  /** Changes the running document. The change is saved with it, later. */
  async assign(values: Values): Promise<void> {
    if (!this.run.workspace.peek(this.document.id)) return;
    Object.assign(this.assigned, values);
    await stage(this.run, withValues(this.document, values));
  }

  async create(type: DocumentType, values: Values): Promise<Document> {
    const id = this.run.newDocumentId();
    if (await this.run.host.isTaken(id)) throw new Refusal('conflict', 'That id is in use.');
    const blank = newDocument(this.run, type, id, this.user.username);
    const document = await stage(this.run, withValues(blank, values));
    await this.save(id);
    return this.run.workspace.peek(id) ?? document;
  }

  async update(id: string, values: Values): Promise<void> {
    const document = await this.run.workspace.load(id);
    if (document) await this.#write(id, () => stage(this.run, withValues(document, values)));
  }

  async delete(id: string): Promise<void> {
    await this.run.workspace.load(id);
    await this.#write(id, () => this.run.workspace.put(id, null));
  }

  save(id: string): Promise<void> {
    this.run.countStep();
    return save(this, id);
  }

  /** A change that cannot be saved must not stay behind for later rules to see. */
  async #write(id: string, change: () => unknown): Promise<void> {
    const savepoint = this.run.workspace.savepoint();
    try {
      await change();
      await this.save(id);
    } catch (error) {
      this.run.workspace.rollBack(savepoint);
      throw error;
    }
  }

  #current(): Document | undefined {
    const { document } = this.subject;
    return document && (this.run.workspace.peek(document.id) ?? document);
  }

  #roots(): Roots {
    const { variables, subject } = this;
    return { document: this.#current(), change: subject.change, variables, item: this.#item };
  }

  #compute<T>(work: (scope: Scope) => T): Promise<T> {
    return this.run.compute(work, this.#roots(), this.#place);
  }
}
