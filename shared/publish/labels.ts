import { parseMember } from '../access/members';
import type { JsonObject } from '../draft/cells';
import { labelIn, objectAt, textAt, textsAt } from '../draft/read';
import { fieldTypes } from '../fields/registry';
import { isRecord, type Json } from '../model/document';
import { unitsOf } from '../schedules/units';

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

function scheduleLabel(type: JsonObject, schedule: JsonObject): string {
  const { cron, every, daily, weekly, monthly, yearly, field, before, after } = schedule;
  const at = textAt(schedule, 'at') || '00:00';
  const lengthOf = (duration: Json): string =>
    unitsOf(String(duration))
      .map(({ count, unit }) => `${count} ${unit}${count === 1 ? '' : 's'}`)
      .join(' ');
  const days = textsAt(schedule, 'weekly').map((name) => labelIn({ name }));
  if (cron !== undefined) return `cron ${cron}`;
  if (every) return `every ${lengthOf(every)}`;
  if (daily) return `daily at ${daily}`;
  if (weekly) return `every ${days.join(', ')} at ${at}`;
  if (monthly) return `monthly on day ${monthly} at ${at}`;
  if (yearly) return `yearly on ${yearly} at ${at}`;
  const basis = field ? labelAmong(type, 'fields', String(field)) : 'entering its status';
  if (before) return `${lengthOf(before)} before ${basis}`;
  return after ? `${lengthOf(after)} after ${basis}` : `on ${basis}`;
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
  if (key === 'schedule' && isRecord(value)) return scheduleLabel(type, value);
  if (key === 'type') {
    return mapTexts(
      (name) => Object.entries(fieldTypes).find(([it]) => it === name)?.[1].label ?? name,
    );
  }
  if (key === 'from' && isRecord(value)) {
    return Object.keys(value).map((status) => {
      const groups = textsAt(value, status).map((it) => labelAmong(type, 'accessGroups', it));
      const label = labelAmong(type, 'statuses', status);
      return groups.length > 0 ? `${label} (for ${groups.join(', ')})` : label;
    });
  }
  const list = NAMES_FROM[key];
  return list ? mapTexts((name) => labelAmong(type, list, name)) : value;
}
