import { labelIn, textAt } from '../draft/read';
import { isRecord, type Json } from '../model/document';
import { labelOf } from '../model/names';
import { ruleTypes } from '../rules/registry';

/** The lists of an app file whose items have names, with what one item is called. */
export const NOUNS: Partial<Record<string, string>> = {
  types: 'Type',
  fields: 'Field',
  sections: 'Section',
  statuses: 'Status',
  accessGroups: 'Access group',
  actions: 'Action',
  triggers: 'Trigger',
  reports: 'Report',
  processes: 'Process',
  pipelines: 'Pipeline',
  sources: 'Source',
  namedRules: 'Named rule',
  scripts: 'Script',
  webhooks: 'Webhook',
  connections: 'Connection',
  sqlTriggers: 'SQL trigger',
  emailTemplates: 'Email template',
};

/** Where a key does not speak for itself. A key that has two meanings is given with its list. */
const SETTINGS: Partial<Record<string, string>> = {
  'fields.to': 'Refers to',
  'fields.type': 'Kind',
  'fields.fields': 'Columns',
  'fields.group': 'Picked from',
  'fields.scale': 'Digits after the point',
  'fields.start': 'First number',
  'offline.filter': 'What devices keep',
  'offline.limit': 'Most documents on a device',
  'sources.url': 'Address',
  'sources.identities': 'Identity crawl',
  to: 'Leads to',
  from: 'Starts from',
  on: 'Fires on',
  create: 'Who may create',
  color: 'Colour',
  listFields: 'List columns',
  due: 'Due date',
  min: 'Minimum',
  max: 'Maximum',
  computed: 'Formula',
  timezone: 'Time zone',
  replaces: 'Takes over from',
  grants: 'Permissions',
  smsGateway: 'SMS gateway',
};

export function settingLabel(list: string, key: string): string {
  return SETTINGS[`${list}.${key}`] ?? SETTINGS[key] ?? labelOf({ name: key });
}

export function ruleLabel(rule: Json | undefined): string {
  return textAt(rule, 'label') || (ruleTypes.get(textAt(rule, 'rule'))?.label ?? 'Rule');
}

/** A setting's value without JSON's punctuation. Empty if it says nothing. */
export function inWords(value: Json | undefined): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.map(inWords).join(', ');
  if (!isRecord(value)) return value === '*' ? 'all' : String(value ?? '');
  if (value.name !== undefined) return labelIn(value);
  const parts = Object.entries(value).map(([key, it]) => [key, inWords(it)]);
  return parts.map(([key, words]) => (words ? `${key} (${words})` : key)).join(', ');
}
