import { SvelteMap } from 'svelte/reactivity';
import type { Preview } from '#shared/engine/preview';
import type { App } from '#shared/model/app';
import type { Document, Values } from '#shared/model/document';
import type { Person } from '#shared/model/user';
import type { Subject } from '../../replica/drafts';
import { Preparations } from '../../replica/preparations';
import type { FormFiles, FormSource, Live, Typed } from '../../session/form-source';

const THE_FORM = 'form';

/** Lies under one form that has no replica. What is typed into it stays in memory. */
export abstract class MemorySource implements FormSource {
  abstract readonly app: App;
  abstract readonly people: ReadonlyMap<string, Person>;
  abstract readonly connection: FormSource['connection'];
  abstract readonly previewKey: unknown;
  readonly owed: FormSource['owed'] = new SvelteMap();
  /** It is reactive by itself, so both ways of reading it are the same. */
  readonly live: Live<this> = { current: this, untracked: this };
  protected typed = $state.raw<Typed>();
  readonly #preparations = new Preparations();

  abstract document(id: string): Document | undefined;
  abstract documents(type: string): readonly Document[];
  abstract files(): Promise<FormFiles>;
  abstract preview(subject: Subject): Promise<Preview | undefined>;

  holdsAll(): boolean {
    return true;
  }

  borrow(): void {
    // A source that holds everything is never lent anything.
  }

  draft(): Typed | undefined {
    return this.typed;
  }

  async setDraft(_subject: Subject, fields: Values): Promise<void> {
    this.typed = { fields: { ...this.typed?.fields, ...fields }, base: {} };
  }

  prepareDraft(_id: string, work: () => Promise<void>): Promise<void> {
    return this.#preparations.add(THE_FORM, work);
  }

  /** Rejects if a file that was on its way into the form does not get there. */
  protected prepared(): Promise<void> {
    return this.#preparations.finished(THE_FORM);
  }
}
