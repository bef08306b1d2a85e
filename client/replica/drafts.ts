import { Mutex } from 'async-mutex';
import { pick, sameValue } from '#shared/model/change';
import type { Values } from '#shared/model/document';
import type { Draft } from './database';
import type { Device } from './device';
import { Preparations } from './preparations';

/** The document that a form is about. A new one has its id from the start. */
export interface Subject {
  readonly type: string;
  readonly document: string;
  readonly isNew: boolean;
}

/** Forms in the making. A keystroke shows at once, and counts as saved only once it is on disk. */
export class Drafts {
  readonly preparations = new Preparations(() => this.device.notify());
  /** Typed, but not yet on disk. Each is a patch for the stored draft. */
  readonly #unstored = new Map<string, Draft>();
  readonly #mutex = new Mutex();

  constructor(readonly device: Device) {}

  get(id: string): Draft | undefined {
    const stored = this.device.mirror.drafts.get(id);
    const patch = this.#unstored.get(id);
    return patch ? withoutReverted(joined(stored, patch)) : stored;
  }

  /** With what is typed but not on disk. */
  all(): Draft[] {
    const ids = new Set([...this.device.mirror.drafts.keys(), ...this.#unstored.keys()]);
    return [...ids].flatMap((id) => this.get(id) ?? []);
  }

  get isAllStored(): boolean {
    return this.#unstored.size === 0 && this.preparations.isIdle;
  }

  isStored(id: string): boolean {
    return !this.#unstored.has(id) && !this.preparations.isUnderWay(id);
  }

  /** Rejects if the device cannot store it. What was typed then stays in memory, as unstored. */
  set({ type, document, isNew }: Subject, fields: Values, more?: Partial<Draft>): Promise<void> {
    const { prediction } = this.device;
    const shown = isNew ? undefined : prediction.get(document);
    const base = shown ? pick(shown.fields, Object.keys(fields)) : {};
    const copy = prediction.confirmed(document);
    const patch = {
      type,
      document,
      isNew,
      fields,
      base,
      copy,
      seenVersion: copy?.version ?? 0,
      ...more,
    };
    this.#unstored.set(document, joined(this.#unstored.get(document), patch));
    this.device.notify();
    return this.#mutex.runExclusive(() => this.#flush(document));
  }

  /** Lets `send` take the stored draft. What is typed meanwhile starts the next, on top of that. */
  handOver<Sent extends { command?: string }>(
    id: string,
    send: () => Promise<Sent>,
  ): Promise<Sent> {
    return this.#mutex.runExclusive(async () => {
      await this.#flush(id);
      const draft = this.device.mirror.drafts.get(id);
      const sent = await send();
      const patch = this.#unstored.get(id);
      if (sent.command && patch) {
        const base = pick({ ...patch.base, ...draft?.fields }, Object.keys(patch.fields));
        this.#unstored.set(id, { ...patch, base, isNew: false });
      }
      return sent;
    });
  }

  async discard(id: string): Promise<void> {
    this.#unstored.delete(id);
    await this.device.change(() => this.device.mirror.database.drafts.delete(id));
  }

  /** Keystrokes that come while one is being written go to disk together. */
  async #flush(id: string): Promise<void> {
    const { mirror } = this.device;
    const { database } = mirror;
    if (!this.#unstored.has(id)) return;
    const written = await this.device.change(async () => {
      const patch = this.#unstored.get(id);
      if (!patch) return undefined;
      // Joined inside the transaction, so that two tabs on one form keep each other's fields.
      const stored = await database.transaction('rw', database.drafts, async ({ drafts }) => {
        const draft = withoutReverted(joined(await drafts.get(id), patch));
        await (draft ? drafts.put(draft) : drafts.delete(id));
        return draft;
      });
      mirror.noteWork(id, stored);
      return patch;
    });
    if (!written || this.#unstored.get(id) !== written) return;
    this.#unstored.delete(id);
    this.device.notify();
  }
}

/** The latest values, over the earliest base. */
function joined(draft: Draft | undefined, patch: Draft): Draft {
  const fields = { ...draft?.fields, ...patch.fields };
  const base = { ...patch.base, ...draft?.base };
  const seenVersion = Math.min(patch.seenVersion, draft?.seenVersion ?? Infinity);
  return { ...draft, ...patch, fields, base, seenVersion };
}

/** A field that is typed back to what it was is no edit, and a draft without edits no draft. */
function withoutReverted(draft: Draft): Draft | undefined {
  if (draft.isNew) return draft;
  const isEdited = ([name]: [string, unknown]): boolean =>
    !sameValue(draft.base[name], draft.fields[name] === '' ? null : draft.fields[name]);
  const fields = Object.fromEntries(Object.entries(draft.fields).filter(isEdited));
  const base = Object.fromEntries(Object.entries(draft.base).filter(isEdited));
  const isEmpty = Object.keys(fields).length === 0 && !draft.supersedes;
  return isEmpty ? undefined : { ...draft, fields, base };
}
