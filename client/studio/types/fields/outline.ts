import type { JsonObject } from '#shared/draft/cells';
import type { Draft } from '#shared/draft/draft';
import { nameIn, objectsAt, textsAt } from '#shared/draft/read';
import { idOf } from '#shared/draft/tree';

export interface Entry {
  readonly id: string;
  readonly node: JsonObject;
  readonly isSection: boolean;
}

/** A form from top to bottom: the fields outside any section, then each section and its fields. */
export function outlineOf(type: JsonObject | undefined): Entry[] {
  const entry = (node: JsonObject, isSection = false): Entry => ({
    id: idOf(node),
    node,
    isSection,
  });
  const loose = new Set(objectsAt(type, 'fields'));
  const sections = objectsAt(type, 'sections').flatMap((section) => {
    const fields = textsAt(section, 'fields').flatMap((name) => {
      const field = [...loose].find((it) => it.name === name);
      return field && loose.delete(field) ? entry(field) : [];
    });
    return [entry(section, true), ...fields];
  });
  return [...[...loose].map((field) => entry(field)), ...sections];
}

/** Puts a field at an index of the outline, which is counted without it. */
export function placeField(draft: Draft, type: string, field: string, index: number): void {
  const others = outlineOf(draft.node(type)).filter(({ id }) => id !== field);
  const above = others.slice(0, index);
  const section = above.findLast(({ isSection }) => isSection);
  const previous = above.findLast(({ isSection }) => !isSection);
  const name = nameIn(draft.node(field));

  draft.transact(() => {
    for (const each of objectsAt(draft.node(type), 'sections')) {
      const names = textsAt(each, 'fields');
      const rest = names.filter((it) => it !== name);
      if (idOf(each) === section?.id) {
        rest.splice(rest.indexOf(nameIn(previous?.node)) + 1, 0, name);
      }
      if (String(rest) !== String(names)) draft.set(idOf(each), 'fields', rest);
    }
    // The type's own order follows, since the matrix and exports go by it.
    const fields = objectsAt(draft.node(type), 'fields').map(idOf);
    const at = fields.filter((id) => id !== field).indexOf(previous?.id ?? '') + 1;
    draft.move(field, { parent: type, list: 'fields', index: at });
  });
}

/** Where a new field goes: after the selected field, or last in the selected section or the form. */
export function indexAfter(outline: readonly Entry[], selected: string | undefined): number {
  const at = outline.findIndex(({ id }) => id === selected);
  if (at >= 0 && !outline[at]?.isSection) return at + 1;
  const next = outline.findIndex(({ isSection }, index) => isSection && index > at);
  return at < 0 || next < 0 ? outline.length : next;
}
