import { getAbortSignal, tick, untrack } from 'svelte';
import { placeKey } from '#shared/engine/assess';
import type { Preview } from '#shared/engine/preview';
import type { Field } from '#shared/fields/field';
import type { Json, Values } from '#shared/model/document';
import { Refusal, type Problem } from '#shared/model/problem';
import type { Subject } from '../../replica/drafts';
import type { Request, Sent } from '../../replica/send';
import type { FormSource, Live, Sender } from '../../session/form-source';
import { titleOf } from '../format';
import { announceStorageFailure, ask, dismissEarlierAnswers } from '../messages';
import { isSameSet, Steady } from './steady.svelte';

/** What follows from a tap waits until the new status has been drawn. */
const FRAMES_AFTER_CHANGE = 2;

/** A keystroke may also scroll, and the lines that come into sight take the two frames after its own. */
const FRAMES_AFTER_KEYSTROKE = 4;

async function frames(count: number): Promise<void> {
  for (let passed = 0; passed < count; passed += 1) await new Promise(requestAnimationFrame);
}

/** One open form: what it shows, and the way from a tap to a stored command. */
export class Editor<Source extends FormSource = FormSource> {
  /** Undefined until it has been worked out, and null if the document is not available. */
  preview = $state.raw<Preview | null>();
  /** Why the last tap did nothing, or why there is no preview. */
  refusal = $state.raw<Problem>();
  isBusy = $state(false);
  /** The device has failed to store what is typed. */
  isAtRisk = $state(false);
  /** Nobody is told that a field is empty before they have tried to go on. */
  #hasTried = $state(false);
  /** What had been typed when the preview was worked out. */
  #previewed = $state.raw<Values>();

  readonly draft = $derived.by(() => this.live.current.draft(this.subject().document));
  readonly #previewKey = $derived.by(() => this.live.current.previewKey);
  readonly #typed: Steady<Values | undefined>;
  readonly #rights = new Steady(() => this.preview?.rights, Object.is);
  readonly #hidden = new Steady(() => this.preview?.hidden, isSameSet);
  readonly #required = new Steady(() => this.preview?.required, isSameSet);
  readonly #problems = new Steady(() => {
    const all = [...(this.refusal ? [this.refusal] : []), ...(this.preview?.problems ?? [])];
    return Object.fromEntries(all.map((it) => [placeKey(it.field ?? '', it.line), it.message]));
  });

  constructor(
    readonly live: Live<Source>,
    readonly subject: () => Subject,
  ) {
    this.#typed = new Steady(() => this.draft?.fields);
    // A keystroke stirs the replica three times on its way to disk, and needs one preview.
    $effect(() => {
      void [this.#typed.current, this.#previewKey];
      const [current, outdated] = [subject(), getAbortSignal()];
      untrack(() => this.#workOut(current, outdated));
    });
  }

  valueOf({ name }: Field): Json {
    const typed = this.#typed.current?.[name];
    if (typed !== undefined) return typed;
    // Just sent, discarded or typed back to what it was: the preview has yet to hear of that.
    const isAhead = this.#previewed?.[name] !== undefined;
    const document = isAhead ? this.live.untracked.document(this.subject().document) : undefined;
    return (document ?? this.preview?.document)?.fields[name] ?? null;
  }

  isShown({ path }: Field, line?: string): boolean {
    return (
      !!this.#rights.current?.view.has(path) && !this.#hidden.current?.has(placeKey(path, line))
    );
  }

  isEditable({ path }: Field): boolean {
    return this.#rights.current?.edit.has(path) ?? false;
  }

  isRequired({ path }: Field, line?: string): boolean {
    return this.#required.current?.has(placeKey(path, line)) ?? false;
  }

  problemAt({ path }: Field, value: Json, line?: string): string | undefined {
    return this.#hasTried || value !== null
      ? this.#problems.current[placeKey(path, line)]
      : undefined;
  }

  async set({ name }: Pick<Field, 'name'>, value: Json): Promise<void> {
    this.refusal = undefined;
    try {
      await this.live.current.setDraft(this.subject(), { [name]: value });
      this.isAtRisk = false;
    } catch {
      this.isAtRisk = true;
    }
  }

  async discard(this: Editor<Sender>): Promise<void> {
    await this.live.current.discardDraft(this.subject().document);
    this.#reset();
  }

  /** Undefined if nothing was queued. `label` heads any question that the rules ask. */
  async send(
    this: Editor<Sender>,
    label: string,
    what: Pick<Request, 'action' | 'delete'>,
  ): Promise<Sent | undefined> {
    const document = this.preview?.document;
    if (!document || this.isBusy) return undefined;
    // The version is fixed at the tap: a change that arrives behind a question was not seen (G9).
    const typed = { ...document, fields: { ...document.fields, ...this.draft?.fields } };
    const seen = { seenVersion: document.version, title: titleOf(this.live.current, typed) };
    dismissEarlierAnswers();
    this.isBusy = true;
    try {
      return await this.#sendAsking(label, { ...this.subject(), ...seen, ...what });
    } catch (error) {
      if (error instanceof Refusal) this.refusal = error.problem;
      else announceStorageFailure(error);
      return undefined;
    } finally {
      this.isBusy = false;
    }
  }

  async #workOut(subject: Subject, outdated: AbortSignal): Promise<void> {
    const isTyping = this.preview && this.#typed.current;
    if (this.preview) await frames(isTyping ? FRAMES_AFTER_KEYSTROKE : FRAMES_AFTER_CHANGE);
    if (outdated.aborted) return;
    try {
      const preview = await this.live.untracked.preview(subject);
      // While the user types, no one frame has to both work a long form out and draw it.
      if (isTyping) await frames(1);
      if (outdated.aborted) return;
      this.preview = preview ?? null;
      this.#previewed = this.#typed.current;
    } catch (error) {
      this.preview ??= null;
      this.refusal = { code: 'failed', message: (error as Error).message };
    }
  }

  async #sendAsking(
    this: Editor<Sender>,
    label: string,
    request: Request,
  ): Promise<Sent | undefined> {
    const sent = await this.live.current.send(request);
    const question = sent.problem?.question;
    if (question) {
      const answers = { ...request.answers, [question.name]: true };
      return (await ask(question, label))
        ? this.#sendAsking(label, { ...request, answers })
        : undefined;
    }
    this.#reset();
    this.refusal = sent.problem;
    if (sent.command) return sent;

    this.#hasTried = true;
    await tick();
    const invalid = document.querySelector<HTMLElement>('[aria-invalid="true"]');
    (invalid?.querySelector('input') ?? invalid)?.focus();
    return undefined;
  }

  #reset(): void {
    this.refusal = undefined;
    this.isAtRisk = false;
    this.#hasTried = false;
  }
}
