import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import { v7 as uuid } from 'uuid';
import { placeKey } from '#shared/engine/assess';
import { preview, type Preview } from '#shared/engine/preview';
import { compileApp, EMPTY_APP, typeNamed } from '#shared/model/app';
import { pick } from '#shared/model/change';
import type { Message } from '#shared/model/command';
import type { Document, Values } from '#shared/model/document';
import { Refusal, type Problem, type ProblemCode } from '#shared/model/problem';
import type { User } from '#shared/model/user';
import type { VisitPage } from '#shared/model/visitor';
import { MemorySource } from '../field/document/memory-source.svelte';
import type { Subject } from '../replica/drafts';
import { hostOver } from '../replica/host';
import type { Request, Sent } from '../replica/send';
import { request } from '../session/api';
import type { FormFiles, FormSource, Sender } from '../session/form-source';
import { VisitFiles } from './visit-files';

/** `ended` is said of the link, and `closed` of a document that has moved on. */
type Stage = 'loading' | 'open' | 'thanked' | 'closed' | 'ended' | 'unreachable';

const STAGE_AFTER: Partial<Record<ProblemCode, Stage>> = {
  unauthorized: 'ended',
  not_found: 'closed',
};

/** Each of these means that the page no longer shows how things stand. */
const OUTDATED: readonly ProblemCode[] = [
  'stale',
  'wrong_status',
  'forbidden',
  'not_found',
  'unauthorized',
];

const NO_CONNECTION: Problem = {
  code: 'waiting',
  message:
    'There is no connection. What you filled in is still here: try again when you are online.',
};

/** One visitor's document. It lives in memory, and every button goes straight to the server. */
export class Visit extends MemorySource implements Sender {
  stage = $state<Stage>('loading');
  page = $state.raw<VisitPage>();
  /** The server has taken what was last sent. */
  isAnswered = $state(false);
  /** What the page showed, if the last answer was turned down because that had changed. */
  outdated = $state.raw<Values>();

  readonly app = $derived(this.page ? compileApp(this.page.app, 0) : EMPTY_APP);
  readonly people: FormSource['people'] = new SvelteMap();
  readonly connection = 'online';
  readonly #files: VisitFiles;
  /** By body, the keys of requests that got no answer. Sent again, they take effect once (G2). */
  readonly #keys = new SvelteMap<string, string>();

  constructor(readonly token: string) {
    super();
    this.#files = new VisitFiles(token);
  }

  get previewKey(): unknown {
    return this.page;
  }

  async open(): Promise<void> {
    this.stage = 'loading';
    this.stage = await this.#fetch();
  }

  document(id: string): Document | undefined {
    return this.page?.document.id === id ? this.page.document : undefined;
  }

  documents(): readonly Document[] {
    return [];
  }

  async files(): Promise<FormFiles> {
    return this.#files;
  }

  async discardDraft(): Promise<void> {
    this.typed = undefined;
  }

  async preview(subject: Subject): Promise<Preview | undefined> {
    const { page, app } = this;
    const shown =
      page && (await preview({ ...subject, ...this.#edits() }, userOf(page), hostOver(this)));
    if (!shown) return undefined;
    // Some conditions stay on the server, so a blank may be a question that was never asked.
    const blanks = [...typeNamed(app, subject.type).fields.values()]
      .filter(({ name, columns }) => !columns && (shown.document.fields[name] ?? null) === null)
      .filter(({ path }) => !shown.rights.edit.has(path));
    const hidden = new SvelteSet([...shown.hidden, ...blanks.map(({ path }) => placeKey(path))]);
    return { ...shown, hidden };
  }

  async send({ action, answers, seenVersion, ...subject }: Request): Promise<Sent> {
    await this.prepared();
    const { typed } = this;
    const body = { action, answers, seenVersion, ...this.#edits() };
    const text = JSON.stringify(body);
    const key = this.#keys.get(text) ?? uuid();
    this.#keys.set(text, key);
    this.isAnswered = false;
    try {
      const call = { method: 'POST', body, key, token: this.token } as const;
      const { messages } = await request<{ messages: Message[] }>('/visit', call);
      this.#keys.delete(text);
      const stage = await this.#fetch();
      if (this.typed === typed) this.typed = undefined;
      this.stage = stage === 'open' ? stage : 'thanked';
      this.isAnswered = true;
      this.outdated = undefined;
      return { state: 'applied', command: key, messages };
    } catch (error) {
      if (!(error instanceof Refusal)) return refused(NO_CONNECTION);
      this.#keys.delete(text);
      const isOutdated = OUTDATED.includes(error.problem.code);
      return refused(isOutdated ? await this.#catchUp(subject, error.problem) : error.problem);
    }
  }

  /** What is typed, and the values that it was typed over. */
  #edits(): { fields: Values; base: Values } {
    const fields = this.typed?.fields ?? {};
    return { fields, base: pick(this.page?.document.fields ?? {}, Object.keys(fields)) };
  }

  async #fetch(): Promise<Stage> {
    try {
      this.page = await request<VisitPage>('/visit', { token: this.token });
      return 'open';
    } catch (error) {
      return (error instanceof Refusal && STAGE_AFTER[error.problem.code]) || 'unreachable';
    }
  }

  /** Shows the document as it is now, under what was typed (G9). */
  async #catchUp(subject: Subject, problem: Problem): Promise<Problem> {
    const before = this.page?.document;
    const edits = this.#edits();
    const stage = await this.#fetch();
    if (stage === 'unreachable') return NO_CONNECTION;
    this.stage = stage;
    const { page } = this;
    if (stage !== 'open' || !page || page.document.version === before?.version) return problem;

    // Typed lines stand for their whole field, and would cover the lines that others have changed.
    const merged = await preview({ ...subject, ...edits }, userOf(page), hostOver(this));
    const fields: Values = {};
    for (const { name, path, columns } of typeNamed(this.app, subject.type).fields.values()) {
      const isOpen = [...(merged?.rights.edit ?? [])].some((it) => it.split('.')[0] === path);
      if (!isOpen || !(name in edits.fields)) continue;
      fields[name] = (columns ? merged?.document.fields : edits.fields)?.[name] ?? null;
    }
    this.typed = Object.keys(fields).length > 0 ? { fields, base: {} } : undefined;
    this.outdated = before?.fields;
    return { ...problem, code: 'stale' };
  }
}

function refused(problem: Problem): Sent {
  return { state: 'refused', problem, messages: [] };
}

/** In the visitor's copy of the app, all rights go to the document's creator. */
function userOf({ visitor, document }: VisitPage): User {
  const names = { username: document.createdBy, displayName: visitor.name };
  return { ...names, email: null, groups: [], admin: false, active: true };
}
