import Import from '@lucide/svelte/icons/import';
import Route from '@lucide/svelte/icons/route';
import { ROOT, type JsonObject } from '#shared/draft/cells';
import type { Draft } from '#shared/draft/draft';
import { objectsAt } from '#shared/draft/read';
import type { Icon } from '../../ui/icon';
import { freeName } from '../controls/rename';

/** One of the app file's own lists. */
export interface ListKind {
  readonly key: string;
  readonly label: string;
  readonly pluralLabel: string;
  readonly icon: Icon;
  /** What a new item has beside its name. */
  readonly blank: JsonObject;
}

export const SOURCES: ListKind = {
  key: 'sources',
  label: 'Source',
  pluralLabel: 'Sources',
  icon: Import,
  blank: { connector: { kind: 'http' } },
};

export const PIPELINES: ListKind = {
  key: 'pipelines',
  label: 'Pipeline',
  pluralLabel: 'Pipelines',
  icon: Route,
  blank: {},
};

/** Returns its id. It gets no label, which not every list's items have: its name reads as one. */
export function addTo(draft: Draft, { key, label, blank }: ListKind): string {
  const name = freeName(objectsAt(draft.file, key), `New ${label}`);
  return draft.insert({ parent: ROOT, list: key }, { name, ...blank });
}
