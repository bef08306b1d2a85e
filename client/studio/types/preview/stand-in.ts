import { SvelteMap } from 'svelte/reactivity';
import type { Host } from '#shared/engine/host';
import { preview, type Preview } from '#shared/engine/preview';
import { matcher } from '#shared/filters/match';
import { sortDocuments } from '#shared/filters/sort';
import type { App } from '#shared/model/app';
import type { Document, Json, Values } from '#shared/model/document';
import { DEFAULT_LIMITS } from '#shared/model/limits';
import type { Person, User } from '#shared/model/user';
import type { Draft } from '../../../replica/database';
import type { Subject } from '../../../replica/drafts';
import type { Replica } from '../../../replica/replica';
import type { LiveReplica } from '../../../session/live-replica.svelte';
import { MOCK, mockScope } from '../../editors/mock';

/** What a form is shown for. */
export interface Scene {
  readonly app: App;
  readonly user: User;
  /** Without one, the form is that of a new document. */
  readonly document?: Document;
}

/** All that the field app's form asks of its replica. */
type FormSource = Pick<
  Replica,
  | 'app'
  | 'user'
  | 'people'
  | 'connection'
  | 'document'
  | 'documents'
  | 'holdsAll'
  | 'draft'
  | 'setDraft'
  | 'prepareDraft'
  | 'files'
  | 'preview'
>;

/**
 * Takes the replica's place under the field app's own form. It has the draft's app and reads the
 * device's documents, and what is typed into it stays in memory.
 */
export class StandIn implements FormSource {
  readonly connection = 'offline';
  readonly #typed = new SvelteMap<string, Json>();

  constructor(
    readonly real: Replica,
    readonly scene: () => Scene,
  ) {}

  /** It is reactive by itself, so all three ways of reading it are the same. */
  get live(): LiveReplica {
    return { current: this, paced: this, untracked: this } as unknown as LiveReplica;
  }

  get app(): App {
    return this.scene().app;
  }

  get user(): User {
    return this.scene().user;
  }

  get people(): ReadonlyMap<string, Person> {
    return new Map([...this.real.people, [this.user.username, this.user]]);
  }

  /** The form is worked out again whenever this changes. */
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

  holdsAll(): boolean {
    return true;
  }

  draft(): Draft {
    return { fields: Object.fromEntries(this.#typed), base: {} } as Draft;
  }

  async setDraft(_subject: Subject, fields: Values): Promise<void> {
    for (const [name, value] of Object.entries(fields)) this.#typed.set(name, value);
  }

  prepareDraft(_id: string, work: () => Promise<void>): Promise<void> {
    return work();
  }

  /** A file that is tried here joins the device's cache. No command names it, so it is never sent. */
  files(): ReturnType<Replica['files']> {
    return this.real.files();
  }

  async preview(subject: Subject): Promise<Preview | undefined> {
    const { user, document } = this.scene();
    const { fields } = this.draft();
    // A user's rights follow from the members that the draft's own access groups give it.
    const worked = document && (await preview(subject, this.real.user, this.#host()))?.document;
    return preview({ ...subject, fields, base: worked?.fields }, user, this.#host(worked));
  }

  #host(shown?: Document): Host {
    const { app, people } = this;
    return {
      app,
      limits: DEFAULT_LIMITS,
      now: new Date().toISOString(),
      document: async (id) => (id === shown?.id ? shown : this.document(id)),
      isTaken: async () => false,
      query: async ({ type, filter, sorts, limit }) =>
        sortDocuments(this.documents(type).filter(matcher(filter)), sorts).slice(0, limit),
      person: (username) => people.get(username),
      lastNumber: async () => 0,
      historySince: async () => [],
    };
  }
}
