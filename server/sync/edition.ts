import { createHash } from 'node:crypto';
import type * as Y from 'yjs';
import type { App } from '#shared/model/app';
import { oncePer } from '#shared/model/once-per';
import type { Person } from '#shared/model/user';
import { deviceEdition } from '#shared/publish/device-edition';
import { editionDoc } from '#shared/replication/published';
import type { Config } from '../commit/config';
import { hashOf } from './hash';

export const editionOf = oncePer((app: App): { key: number; doc: Y.Doc } => {
  const { version } = app;
  const definition = deviceEdition(app.definition);
  const hash = createHash('sha256').update(JSON.stringify([version, definition]));
  const key = hash.digest().readUIntBE(0, 6);
  return { key, doc: editionDoc({ key, version, definition }) };
});

export const peopleOf = oncePer(({ app, users }: Config): { hash: string; people: Person[] } => {
  const fields = [...app.types.values()].flatMap((type) => [...type.paths.values()]);
  const inPickers = new Set(fields.map((field) => field.type === 'user' && field.group));
  const people = [...users.values()]
    .map(({ username, displayName, active, groups }) => ({
      username,
      displayName,
      active,
      groups: groups.filter((group) => inPickers.has(group)),
    }))
    .sort((a, b) => (a.username < b.username ? -1 : 1));
  return { hash: hashOf(people), people };
});
