import { SvelteSet } from 'svelte/reactivity';
import type { Action, DocumentType } from '#shared/model/app';
import type { Document } from '#shared/model/document';
import type { User } from '#shared/model/user';

export function bulkActionsFor(type: DocumentType, user: User): Action[] {
  const isGranted = ({ from = {} }: Action): boolean =>
    Object.values(from).some((groups) => groups.some((group) => user.groups.includes(group)));
  return [...type.actions.values()].filter(
    (action) => action.kind === 'bulk' && action.active && (user.admin || isGranted(action)),
  );
}

/** The rows that are ticked. Those that the list no longer shows are never acted on. */
export class Selection {
  #ids = $state.raw(new SvelteSet<string>());
  /** Stands for all that the list's filter selects on the server, held here or not. */
  isEverything = $state(false);

  has({ id }: Document): boolean {
    return this.isEverything || this.#ids.has(id);
  }

  toggle({ id }: Document, shown: readonly Document[]): void {
    if (this.isEverything) this.replace(shown);
    if (!this.#ids.delete(id)) this.#ids.add(id);
  }

  replace(documents: readonly Document[]): void {
    this.isEverything = false;
    this.#ids = new SvelteSet(documents.map(({ id }) => id));
  }
}
