import * as z from 'zod';
import type { Rule } from '../rules/rule';
import { name } from './name-schemas';

/**
 * What a setting of a rule holds. Publishing checks each setting by its role, so a rule states
 * its schema and needs no checking code of its own.
 */
export type Role =
  | 'expression'
  | 'condition'
  | 'template'
  /** Records of them, by any names. */
  | 'expressions'
  | 'templates'
  | 'rules'
  /** A list of objects that have settings of their own. */
  | 'list'
  | 'process'
  | 'source'
  | 'namedRule'
  | 'emailTemplate'
  | 'connection'
  /** A report of the running document's type. */
  | 'report'
  | 'userGroup'
  /** A list of the running document's access groups. */
  | 'accessGroups'
  | 'scriptName'
  /** JavaScript. */
  | 'script'
  /** A field of the running document. */
  | 'field'
  | 'type'
  /** These three speak of the type that the rule's `type` setting names. */
  | 'filter'
  | 'sort'
  | 'assignments';

export const roles = z.registry<{ role: Role }>();

/** A number or a truth value stands for the expression that spells it. */
const expressionSource = z
  .union([z.string(), z.number(), z.boolean()], 'Expected an expression, as text')
  .transform(String);

export const expression = expressionSource.clone().register(roles, { role: 'expression' });
export const condition = expressionSource.clone().register(roles, { role: 'condition' });
export const template = z.string().register(roles, { role: 'template' });
export const filter = z.string().register(roles, { role: 'filter' });
export const sort = z.string().register(roles, { role: 'sort' });
export const ownField = z.string().register(roles, { role: 'field' });
export const typeName = z.string().register(roles, { role: 'type' });
export const processName = z.string().register(roles, { role: 'process' });
export const sourceName = z.string().register(roles, { role: 'source' });
export const namedRuleName = z.string().register(roles, { role: 'namedRule' });
export const scriptName = z.string().register(roles, { role: 'scriptName' });
export const script = z.string().register(roles, { role: 'script' });
export const emailTemplateName = z.string().register(roles, { role: 'emailTemplate' });
export const connectionName = z.string().register(roles, { role: 'connection' });
export const reportName = z.string().register(roles, { role: 'report' });
export const userGroupName = z.string().register(roles, { role: 'userGroup' });
export const accessGroupNames = z.array(z.string()).register(roles, { role: 'accessGroups' });
export const variableName = name;
export const eventType = z.string().min(1).max(200);

export const expressions = z
  .record(z.string(), expressionSource)
  .register(roles, { role: 'expressions' });

export const templates = z.record(z.string(), z.string()).register(roles, { role: 'templates' });

export const assignments = z
  .record(z.string(), expressionSource)
  .register(roles, { role: 'assignments' });

/** The registry of rules parses what is inside; a rule cannot import the list it is part of. */
export const nestedRules = z.array(z.custom<Rule>()).register(roles, { role: 'rules' }).default([]);

export function listOf<Item extends z.ZodObject>(item: Item): z.ZodDefault<z.ZodArray<Item>> {
  const list = z.array(item);
  roles.add(list, { role: 'list' });
  return list.default([]);
}

export function unwrapped(schema: z.core.$ZodType): z.core.$ZodType {
  const wraps = schema instanceof z.ZodOptional || schema instanceof z.ZodDefault;
  return wraps ? unwrapped(schema.unwrap()) : schema;
}

export interface Setting {
  readonly role: Role;
  readonly path: readonly (string | number)[];
  /** The object that has the setting, and its key there. */
  readonly holder: Record<string, unknown>;
  readonly key: string;
}

/** Each setting of a rule that has a role and a value, those inside lists included. */
export function settingsOf(schema: z.ZodObject, holder: Record<string, unknown>): Setting[] {
  return Object.entries(schema.shape).flatMap(([key, wrapped]): Setting[] => {
    const setting = unwrapped(wrapped);
    const role = roles.get(setting)?.role;
    if (!role || holder[key] === undefined) return [];
    if (role !== 'list') return [{ role, path: [key], holder, key }];
    const item = (setting as z.ZodArray<z.ZodObject>).element;
    return (holder[key] as Record<string, unknown>[]).flatMap((each, index) =>
      settingsOf(item, each).map((inner) => ({ ...inner, path: [key, index, ...inner.path] })),
    );
  });
}
