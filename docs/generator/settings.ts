import * as z from 'zod';
import { roles, unwrapped, type Role } from '#shared/model/settings';
import { code, table } from './markdown';

const BY_ROLE: Partial<Record<Role, string>> = {
  expressions: 'expressions, by name',
  templates: 'templates, by name',
  assignments: 'expressions, by field',
  namedRule: 'named rule',
  scriptName: 'script',
  script: 'JavaScript',
};

const BY_TYPE: Readonly<Record<string, string>> = { string: 'text', array: 'list' };

function kindOf(schema: z.core.$ZodType): string {
  const role = roles.get(schema)?.role;
  if (role) return BY_ROLE[role] ?? role.replace(/[A-Z]/g, ' $&').toLowerCase();
  if (schema instanceof z.ZodEnum) return schema.options.map((it) => code(`${it}`)).join(', ');
  const { type } = schema._zod.def;
  return BY_TYPE[type] ?? type;
}

function defaultOf(schema: z.ZodType): string {
  const { success, data } = schema.safeParse(undefined);
  if (!success) return 'Required';
  return data === undefined || typeof data === 'object' ? '' : code(String(data));
}

/** The settings of the items of a list follow it, as `cases[].equals`. */
export function flattened(shape: z.ZodRawShape, prefix = ''): [string, z.ZodType][] {
  return Object.entries(shape).flatMap(([key, schema]): [string, z.ZodType][] => {
    const inner = unwrapped(schema);
    const item = inner instanceof z.ZodArray ? inner.element : undefined;
    const nested = item instanceof z.ZodObject ? flattened(item.shape, `${prefix}${key}[].`) : [];
    return [[prefix + key, schema as z.ZodType], ...nested];
  });
}

export function settingsTable(settings: readonly [string, z.ZodType][]): string {
  const rows = settings.map(([key, schema]) => [
    code(key),
    kindOf(unwrapped(schema)),
    defaultOf(schema),
    schema.description ?? '',
  ]);
  return table(['Setting', 'Type', 'Default', 'Meaning'], rows);
}
