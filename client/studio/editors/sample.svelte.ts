import { SvelteMap } from 'svelte/reactivity';
import type { Scope } from '#shared/expressions/scope';
import type { App } from '#shared/model/app';
import type { Surroundings } from '#shared/publish/checker';
import type { Replica } from '../../replica/replica';
import { mockScope } from './mock';

/** The id of the document that all previews show, by type. Any other text stands for mock values. */
export const chosenSamples = new SvelteMap<string, string>();

/** What previews are evaluated on: a real document if the device has one, else mock values. */
export function sampleScope(replica: Replica, app: App, around: Surroundings): Scope {
  const type = app.types.get(around.type?.name ?? '');
  const mock = mockScope(app, type, replica.user, Date.now());
  const id = type && (chosenSamples.get(type.name) ?? replica.documents(type.name)[0]?.id);
  const document = replica.document(id ?? '') ?? mock.document;
  const lines = document?.fields[around.line ?? ''];
  const values = Array.isArray(lines) ? lines[0] : undefined;
  return {
    ...mock,
    document,
    line: values ? ({ field: around.line, values } as Scope['line']) : undefined,
    find: (target) => replica.document(target) ?? mock.find?.(target),
    person: (username) => replica.people.get(username),
  };
}
