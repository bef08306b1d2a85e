import * as z from 'zod';
import type { Rule } from '../rules/rule';
import { name } from './names';

/**
 * What a setting of a rule holds. Publishing checks each setting by its role, so a rule states
 * its schema and needs no checking code of its own.
 */
export type Role =
  | 'expression'
  | 'condition'
  | 'template'
  | 'rules'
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
export const variableName = name;

export const assignments = z
  .record(z.string(), expressionSource)
  .register(roles, { role: 'assignments' });

/** The registry of rules parses what is inside; a rule cannot import the list it is part of. */
export const nestedRules = z.array(z.custom<Rule>()).register(roles, { role: 'rules' }).default([]);

export function roleOf(schema: z.core.$ZodType): Role | undefined {
  const wraps = schema instanceof z.ZodOptional || schema instanceof z.ZodDefault;
  return wraps ? roleOf(schema.unwrap()) : roles.get(schema)?.role;
}
