import type { JsonObject } from '#shared/draft/cells';
import { labelIn, nameIn, objectsAt, textsAt } from '#shared/draft/read';
import type { SettingOption } from './setting';

/** The named nodes in one of a node's lists. */
export function optionsIn(node: JsonObject | undefined, list: string): SettingOption[] {
  return objectsAt(node, list).map((it) => ({ value: nameIn(it), label: labelIn(it) }));
}

export function userGroupOptions(file: JsonObject): SettingOption[] {
  return textsAt(file, 'userGroups').map((name) => ({ value: name, label: labelIn({ name }) }));
}
