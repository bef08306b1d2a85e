import { preview, type Preview } from '#shared/engine/preview';
import type { App } from '#shared/model/app';
import type { Document } from '#shared/model/document';
import type { Person, User } from '#shared/model/user';
import { MemorySource } from '../../../field/document/memory-source.svelte';
import type { Subject } from '../../../replica/drafts';
import { hostOver } from '../../../replica/host';
import type { Replica } from '../../../replica/replica';
import type { FormFiles } from '../../../session/form-source';
import { MOCK, mockScope } from '../../editors/mock';

/** What a form is shown for. */
export interface Scene {
  readonly app: App;
  readonly user: User;
  /** Without one, the form is that of a new document. */
  readonly document?: Document;
}

/**
 * Takes the replica's place under the field app's own form. It has the draft's app and reads the
 * device's documents, and what is typed into it stays in memory.
 */
export class StandIn extends MemorySource {
  readonly connection = 'offline';

  constructor(
    readonly real: Replica,
    readonly scene: () => Scene,
  ) {
    super();
  }

  get app(): App {
    return this.scene().app;
  }

  get people(): ReadonlyMap<string, Person> {
    const { user } = this.scene();
    return new Map([...this.real.people, [user.username, user]]);
  }

  get previewKey(): Scene {
    return this.scene();
  }

  document(id: string): Document | undefined {
    const { app, document } = this.scene();
    if (id === document?.id) return document;
    if (!id.startsWith(MOCK)) return this.real.document(id);
    return mockScope(app, app.types.get(id.slice(MOCK.length)), this.real.user, Date.now())
      .document;
  }

  /** A type that has no documents yet gets a sample, so that there is something to pick. */
  documents(type: string): readonly Document[] {
    const held = this.real.app.types.has(type) ? this.real.documents(type) : [];
    return held.length > 0 ? held : [this.document(MOCK + type) ?? []].flat();
  }

  /** A file that is tried here joins the device's cache. No command names it, so it is never sent. */
  files(): Promise<FormFiles> {
    return this.real.files();
  }

  async preview(subject: Subject): Promise<Preview | undefined> {
    const { user, document } = this.scene();
    const fields = this.typed?.fields;
    // A user's rights follow from the members that the draft's own access groups give it.
    const worked = document && (await preview(subject, this.real.user, hostOver(this)))?.document;
    return preview({ ...subject, fields, base: worked?.fields }, user, hostOver(this, worked));
  }
}
