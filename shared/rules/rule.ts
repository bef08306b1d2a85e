import * as z from 'zod';
import type { Context } from '../engine/context';
import { label } from '../model/name-schemas';
import { condition } from '../model/settings';
import type { Crud } from '../model/task';
import type { Tree } from '../publish/check-rules';
import type { Checker } from '../publish/checker';

export const commonSettings = {
  rule: z.string(),
  label: label.optional().describe('Names the rule in traces and errors.'),
  description: z.string().optional().describe('A note for other admins.'),
  when: condition.optional().describe('The rule is skipped unless this is true.'),
  disabled: z
    .boolean()
    .optional()
    .describe('Sets the rule aside. Publishing does not check its expressions.'),
};

type Common = z.output<z.ZodObject<typeof commonSettings>>;

/** One step in a tree. Its other keys are the settings of the rule type that `rule` names. */
export type Rule = Common & Readonly<Record<string, unknown>>;

/** Where a tree of rules runs. */
export type Place = ActionKind | 'vetoable' | 'queued' | 'process' | 'pipeline' | 'identity';

export type ActionKind = 'user' | 'bulk' | 'scheduled' | 'event';

export const IN_ACTIONS: readonly Place[] = ['user', 'bulk', 'scheduled', 'event'];

export const WITH_DOCUMENT: readonly Place[] = [...IN_ACTIONS, 'vetoable', 'queued'];

export const IN_PIPELINES: readonly Place[] = ['pipeline', 'identity'];

export type Category =
  | 'Documents'
  | 'Logic'
  | 'Screen'
  | 'Automation'
  | 'Messages'
  | 'Outside'
  | 'Users'
  | 'Pipeline'
  | 'Publishers';

/** Something that can set off an action, a trigger or a process. */
export type Cause =
  | readonly [kind: 'event' | 'process', name: string]
  | readonly [kind: 'action', type: string, name: string]
  | readonly [kind: Crud, type: string, ...fields: string[]];

interface RuleDefinition<Settings> {
  readonly label: string;
  readonly category: Category;
  readonly summary: string;
  /** Left out for a rule that can run anywhere. */
  readonly places?: readonly Place[];
  /** Set if the rule can do something that no rollback undoes. */
  readonly reachesOut?: boolean;
  /** Keeps a rule from devices. Their prediction passes over it, or stops at it. */
  onDevice?(rule: Settings): 'skip' | 'stop';
  /** What it may set off, so that publishing can warn of a loop. */
  causes?(rule: Settings, tree: Tree): Cause[];
  /** Under which name an item remembers what the rule has published for it. */
  publisher?(rule: Settings): string | undefined;
  /** Checks at publishing what the roles of its settings do not cover. */
  check?(rule: Settings, checker: Checker, tree: Tree): void;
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
