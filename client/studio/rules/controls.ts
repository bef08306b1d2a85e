import * as z from 'zod';
import { own } from '#shared/expressions/values';
import { labelOf } from '#shared/model/names';
import { roles, unwrapped, type Role } from '#shared/model/settings';
import { translate } from '../../language/translate.svelte';

export type ControlKind = Role | 'text' | 'number' | 'switch' | 'select';

/** How the form shows each kind. A new role does not compile until it is here. */
export const WIDGETS = {
  expression: 'expression',
  condition: 'expression',
  template: 'template',
  expressions: 'record',
  templates: 'record',
  assignments: 'record',
  filter: 'filter',
  sort: 'sort',
  script: 'script',
  list: 'list',
  // In the tree, not in the form.
  rules: 'branch',
  switch: 'switch',
  number: 'number',
  accessGroups: 'names',
  // Picked if `optionsFor` knows what it may be, and otherwise typed.
  text: 'name',
  select: 'name',
  type: 'name',
  field: 'name',
  process: 'name',
  source: 'name',
  namedRule: 'name',
  scriptName: 'name',
  emailTemplate: 'name',
  connection: 'name',
  report: 'name',
  userGroup: 'name',
} as const satisfies Record<ControlKind, string>;

/** What the studio needs to know of one setting, all read off its schema. */
export interface Control {
  readonly key: string;
  /** Undefined if the studio cannot edit it. */
  readonly kind: ControlKind | undefined;
  readonly label: string;
  readonly help?: string;
  readonly isRequired: boolean;
  readonly fallback: unknown;
  /** Of a select. */
  readonly choices: readonly string[];
  /** Of each item in a list. */
  readonly inner: readonly Control[];
}

/** For the keys that do not read well as words. */
const LABELS: Readonly<Record<string, string>> = {
  as: 'Keep in variable',
  over: 'List',
  else: 'Otherwise',
  url: 'Address',
  html: 'HTML body',
  view: 'Whose view',
  when: 'Execute condition',
  delayInTransaction: 'Only after the commit',
};

/** Descriptions are written for the reference, which marks keys and code with backticks. */
export function prose(text: string): string {
  return translate(text).replace(
    /`(.*?)`/g,
    (_marked, key: string) => `“${own(LABELS, key) ?? key}”`,
  );
}

function kindOf(schema: z.core.$ZodType): ControlKind | undefined {
  const role = roles.get(schema)?.role;
  if (role) return role;
  if (schema instanceof z.ZodString) return 'text';
  if (schema instanceof z.ZodNumber) return 'number';
  if (schema instanceof z.ZodBoolean) return 'switch';
  return schema instanceof z.ZodEnum ? 'select' : undefined;
}

export function controlsOf({ shape }: z.ZodObject): Control[] {
  return Object.entries<z.ZodType>(shape).map(([key, wrapped]) => {
    const schema = unwrapped(wrapped);
    const { success, data } = wrapped.safeParse(undefined);
    const item = schema instanceof z.ZodArray ? schema.element : undefined;
    return {
      key,
      kind: kindOf(schema),
      // Controls are made once, perhaps before the phrasebook has loaded.
      get label() {
        return LABELS[key] ?? translate(labelOf({ name: key }));
      },
      get help() {
        return wrapped.description && prose(wrapped.description);
      },
      isRequired: !success,
      fallback: data,
      choices: schema instanceof z.ZodEnum ? schema.options.map(String) : [],
      inner: item instanceof z.ZodObject ? controlsOf(item) : [],
    };
  });
}
