import { parseMember } from '../access/members';
import { isObject, type JsonObject } from '../draft/cells';
import { labelIn, objectAt, textsAt } from '../draft/read';
import { fieldTypes } from '../fields/registry';
import type { Json } from '../model/document';

/** The settings that hold names, each with the type's list in which those are found. */
const NAMES_FROM: Partial<Record<string, string>> = {
  to: 'statuses',
  errorStatus: 'statuses',
  replaces: 'statuses',
  title: 'fields',
  listFields: 'fields',
  due: 'fields',
  fields: 'fields',
  ignoreChanges: 'fields',
  create: 'userGroups',
  userGroups: 'userGroups',
  pipelines: 'pipelines',
};

function labelAmong(type: JsonObject, list: string, name: string): string {
  return labelIn(objectAt(type, [list, name]) ?? { name });
}

export function memberLabel(type: JsonObject, text: string): string {
  const member = parseMember(text);
  switch (member?.kind) {
    case 'creator':
      return 'Its creator';
    case 'group':
      return `Everyone in ${labelIn({ name: member.name })}`;
    case 'user':
      return member.name;
    case 'field':
      return `The user in ${labelAmong(type, 'fields', member.field)}`;
    case 'related':
      return `${labelIn({ name: member.accessGroup })} of its ${labelAmong(type, 'fields', member.field)}`;
    default:
      return text;
  }
}

/** A setting's value with labels, which people know, in place of the names in it. */
export function withLabels(
  type: JsonObject,
  key: string,
  value: Json | undefined,
): Json | undefined {
  const mapTexts = (label: (text: string) => string): Json | undefined => {
    const mapped = (it: Json): Json => (typeof it === 'string' && it !== '*' ? label(it) : it);
    return Array.isArray(value) ? value.map(mapped) : value && mapped(value);
  };
  if (key === 'members') return mapTexts((member) => memberLabel(type, member));
  if (key === 'type') {
    return mapTexts(
      (name) => Object.entries(fieldTypes).find(([it]) => it === name)?.[1].label ?? name,
    );
  }
  if (key === 'from' && isObject(value)) {
    return Object.keys(value).map((status) => {
      const groups = textsAt(value, status).map((it) => labelAmong(type, 'accessGroups', it));
      const label = labelAmong(type, 'statuses', status);
      return groups.length > 0 ? `${label} (for ${groups.join(', ')})` : label;
    });
  }
  const list = NAMES_FROM[key];
  return list ? mapTexts((name) => labelAmong(type, list, name)) : value;
}
