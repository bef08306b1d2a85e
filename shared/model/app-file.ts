import * as z from 'zod';
import { fieldDefinition } from '../fields/definition';
import { reportStyle, reportTemplate } from '../reports/template';
import { ruleTree } from '../rules/registry';
import { emailTemplate } from './messages';
import { label, name, timezone } from './name-schemas';
import { pipeline } from './pipeline';
import { requestTemplate } from './request-template';
import { recurrence, schedule } from './schedule';
import { condition, eventType, filter, template } from './settings';
import { source } from './source';
import { connection, sqlTrigger } from './sql-trigger';

const names = z.array(z.string());
const fieldList = z.union([z.literal('*'), names], 'Expected "*" or a list of field names');

export const STATUS_COLORS = ['grey', 'blue', 'amber', 'green', 'red', 'purple'] as const;

/** On the studio's canvas. */
const position = z.strictObject({ x: z.number(), y: z.number() });

const status = z.strictObject({
  name,
  label: label.optional(),
  position: position.optional(),
  color: z.enum(STATUS_COLORS).optional(),
  /** Removed statuses whose documents move here on publishing. */
  replaces: names.default([]),
});

const grant = z.strictObject({
  statuses: names.optional(),
  view: fieldList.default([]),
  edit: fieldList.default([]),
  except: names.default([]),
  delete: z.boolean().default(false),
});

const accessGroup = z.strictObject({
  name,
  label: label.optional(),
  members: names.default([]),
  grants: z.array(grant).default([]),
});

const section = z.strictObject({
  name,
  label: label.optional(),
  fields: names.default([]),
  shownWhen: condition.optional(),
});

/** What actions and processes have in common. */
const running = {
  timezone: timezone.optional(),
  priority: z.int32().default(0),
  /** A username. The rules then act as that user, and within that user's rights. */
  runAs: z.string().optional(),
};

const action = z.strictObject({
  name,
  label: label.optional(),
  position: position.optional(),
  kind: z.enum(['user', 'bulk', 'scheduled', 'event']).default('user'),
  from: z.record(z.string(), names).optional(),
  to: z.string().optional(),
  errorStatus: z.string().optional(),
  transactional: z.boolean().default(true),
  condition: condition.optional(),
  /** Tells the user what the condition wants. */
  conditionMessage: template.optional(),
  /** No screen offers it. REST and Run Action still can, for those whom `from` allows. */
  hidden: z.boolean().default(false),
  success: z.boolean().default(false),
  successMessage: template.optional(),
  ignoreChanges: fieldList.default([]),
  /** Refuses the action while any file of the document has not reached the server. */
  needsFiles: z.boolean().default(false),
  active: z.boolean().default(true),
  filter: filter.optional(),
  schedule: schedule.optional(),
  eventType: eventType.optional(),
  ...running,
  rules: ruleTree,
});

const trigger = z.strictObject({
  name,
  label: label.optional(),
  on: z.array(z.enum(['create', 'update', 'delete'])).min(1),
  /** An update fires the trigger only if it changes one of these. `status` counts as a field. */
  fields: names.default([]),
  condition: condition.optional(),
  active: z.boolean().default(true),
  vetoable: z.boolean().default(false),
  transactional: z.boolean().default(true),
  priority: running.priority,
  runAs: running.runAs,
  rules: ruleTree,
});

const offline = z.strictObject({
  filter: filter.optional(),
  /** How many documents a device keeps, most recently changed first. */
  limit: z.int().nonnegative().default(100_000),
});

const type = z.strictObject({
  name,
  label: label.optional(),
  pluralLabel: label.optional(),
  /** The fields that name a document in lists and references. */
  title: names.default([]),
  /** The fields that a list shows beside the title. */
  listFields: names.default([]),
  /** The date field by which work on a document should be done. */
  due: z.string().optional(),
  create: names.default([]),
  offline: offline.prefault({}),
  fields: z.array(fieldDefinition).default([]),
  sections: z.array(section).default([]),
  statuses: z.array(status).default([]),
  accessGroups: z.array(accessGroup).default([]),
  actions: z.array(action).default([]),
  triggers: z.array(trigger).default([]),
  reports: z.array(reportTemplate).default([]),
});

const process = z.strictObject({
  name,
  label: label.optional(),
  description: z.string().optional(),
  parameters: z.array(name).default([]),
  schedule: recurrence.optional(),
  /** Whether its schedule runs. It can be started by hand or by a rule either way. */
  active: z.boolean().default(true),
  transactional: z.boolean().default(true),
  ...running,
  rules: ruleTree,
});

const namedRule = z.strictObject({ name, label: label.optional(), rules: ruleTree });

const script = z.strictObject({
  name,
  label: label.optional(),
  parameters: z.array(name).default([]),
  code: z.string(),
});

/** `secret` names the secret with which the sender signs. */
const webhook = z.strictObject({
  name,
  label: label.optional(),
  eventType,
  secret: z.string().min(1),
});

export const appFile = z.strictObject({
  format: z.literal(1, 'Expected 1, the only format that this version of Docket reads'),
  label: label.optional(),
  timezone: timezone.default('UTC'),
  userGroups: z.array(name).default([]),
  types: z.array(type).default([]),
  namedRules: z.array(namedRule).default([]),
  processes: z.array(process).default([]),
  scripts: z.array(script).default([]),
  webhooks: z.array(webhook).default([]),
  emailTemplates: z.array(emailTemplate).default([]),
  smsGateway: requestTemplate.optional(),
  reportStyle: reportStyle.optional(),
  pipelines: z.array(pipeline).default([]),
  sources: z.array(source).default([]),
  connections: z.array(connection).default([]),
  sqlTriggers: z.array(sqlTrigger).default([]),
});

/** An app file with its defaults filled in. */
export type AppDefinition = z.output<typeof appFile>;
export type TypeDefinition = z.output<typeof type>;
export type StatusDefinition = z.output<typeof status>;
export type SectionDefinition = z.output<typeof section>;
export type ActionDefinition = z.output<typeof action>;
export type TriggerDefinition = z.output<typeof trigger>;
export type ProcessDefinition = z.output<typeof process>;
export type NamedRule = z.output<typeof namedRule>;
export type NamedScript = z.output<typeof script>;
export type AccessGroup = z.output<typeof accessGroup>;
export type Grant = z.output<typeof grant>;
