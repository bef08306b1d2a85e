import * as z from 'zod';
import type { Context } from '../engine/context';
import { label } from '../model/names';
import { condition } from '../model/settings';

const commonSettings = {
  rule: z.string(),
  label: label.optional(),
  description: z.string().optional(),
  /** The rule is skipped unless this is true. */
  when: condition.optional(),
  disabled: z.boolean().optional(),
};

type Common = z.output<z.ZodObject<typeof commonSettings>>;

/** One step in a tree. Its other keys are the settings of the rule type that `rule` names. */
export type Rule = Common & Readonly<Record<string, unknown>>;

/** Where a tree of rules runs. */
export type Place = 'user' | 'vetoable';

export const WITH_DOCUMENT: readonly Place[] = ['user', 'vetoable'];

export type Category = 'Documents' | 'Logic' | 'Screen';

interface RuleDefinition<Settings> {
  readonly label: string;
  readonly category: Category;
  readonly summary: string;
  /** Left out for a rule that can run anywhere. */
  readonly places?: readonly Place[];
  run(rule: Settings, context: Context): Promise<void>;
}

export interface RuleType extends RuleDefinition<Rule> {
  readonly schema: z.ZodObject;
}

export function defineRule<Shape extends z.ZodRawShape>({
  settings,
  ...definition
}: RuleDefinition<Common & z.output<z.ZodObject<Shape>>> & { settings: Shape }): RuleType {
  // The registry parses each rule with this schema, so `run` does get the settings it expects.
  const schema = z.strictObject({ ...commonSettings, ...settings });
  return { ...definition, schema } as RuleType;
}

/** Ends a tree of rules early, without failing it. */
export class Termination extends Error {}
