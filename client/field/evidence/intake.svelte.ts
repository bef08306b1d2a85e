import type { Field } from '#shared/fields/field';
import { filesOf, isSameFile, type FileValue } from '#shared/files/file';
import { linesOf, type Json } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import { NoConnection } from '../../session/api';
import type { Editor } from '../document/editor.svelte';
import { NotAnImage, photoOf, thumbnailOf } from './images';

/** A file on its way into a field. */
export interface Offer {
  readonly file: File;
  /** Set where it is already upright and scaled. */
  readonly isReady?: boolean;
  readonly replaces?: FileValue;
}

/** It is kept in memory, since a photo from the camera exists nowhere else. */
interface Failure extends Offer {
  readonly reason: string;
  readonly mayPass: boolean;
}

const NO_ROOM = 'This device could not store it. Free some space, then try again.';

/** Takes files into one field. It goes on after its form has closed, so it reads no component. */
export class Intake {
  waiting = $state(0);
  failures = $state.raw<readonly Failure[]>([]);

  constructor(
    readonly editor: Editor,
    readonly field: Field,
    readonly line?: string,
  ) {}

  /** Each file is on disk before the field names it (G1). */
  async add(offers: readonly Offer[]): Promise<void> {
    const { live, subject } = this.editor;
    this.waiting += offers.length;
    const work = async (): Promise<void> => {
      const known = this.failures.length;
      for (const offer of offers) {
        await this.#take(offer).catch((error) => this.#fail(offer, error));
        this.waiting -= 1;
      }
      const failure = this.failures[known];
      if (failure) throw new Refusal('failed', `${failure.file.name} was not added.`);
    };
    // The failures are shown beside the field. The error only stops a Save that was waiting.
    await live.untracked.prepareDraft(subject().document, work).catch(() => undefined);
  }

  retry(failure: Failure): Promise<void> {
    this.forget(failure);
    return this.add([failure]);
  }

  forget(failure: Failure): void {
    this.failures = this.failures.filter((other) => other !== failure);
  }

  remove(file: FileValue): Promise<void> {
    return this.#change((files) => files.filter((other) => !isSameFile(other, file)));
  }

  async #take({ file: given, isReady, replaces }: Offer): Promise<void> {
    const { type } = this.field;
    const file = type === 'photo' && !isReady ? await photoOf(given, given.name) : given;
    const thumbnail = type === 'file' ? undefined : await thumbnailOf(file);
    const added = await (await this.editor.live.untracked.files()).add(file, thumbnail);
    await this.#change((files) => {
      const others = files.filter((other) => !isSameFile(other, added));
      const index = others.findIndex((other) => replaces && isSameFile(other, replaces));
      return index < 0 ? [...others, added] : others.with(index, added);
    });
  }

  #fail(offer: Offer, error: unknown): void {
    const isFinal = error instanceof NotAnImage || error instanceof Refusal;
    const reason = isFinal || error instanceof NoConnection ? error.message : NO_ROOM;
    this.failures = [...this.failures, { ...offer, reason, mayPass: !isFinal }];
  }

  async #change(change: (files: FileValue[]) => FileValue[]): Promise<void> {
    const { editor, field, line } = this;
    const replica = editor.live.untracked;
    const subject = editor.subject();
    const name = field.parent ?? field.name;
    const shown = (await replica.preview(subject))?.document.fields[name];
    const typed = replica.draft(subject.document)?.fields[name];
    const value = typed === undefined ? shown : typed;

    const changed = (old: Json | undefined): Json => {
      const files = change(filesOf(old));
      return files.length > 0 ? files : null;
    };
    const inLines = (): Json =>
      linesOf(value).map((it) =>
        it._id === line ? { ...it, [field.name]: changed(it[field.name]) } : it,
      );
    await editor.set({ name }, field.parent ? inLines() : changed(value));
  }
}
