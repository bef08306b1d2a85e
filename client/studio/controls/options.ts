import type { JsonObject } from '#shared/draft/cells';
import { labelIn, nameIn, objectsAt, textsAt } from '#shared/draft/read';
import type { SettingOption } from './setting';

export function optionOf(node: JsonObject): SettingOption {
  return { value: nameIn(node), label: labelIn(node) };
}

/** The named nodes in one of a node's lists. */
export function optionsIn(node: JsonObject | undefined, list: string): SettingOption[] {
  return objectsAt(node, list).map(optionOf);
}

export function userGroupOptions(file: JsonObject): SettingOption[] {
  return textsAt(file, 'userGroups').map((name) => optionOf({ name }));
}
