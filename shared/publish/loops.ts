import type { App, DocumentType } from '../model/app';
import { ruleNamed } from '../rules/registry';
import type { Cause, Rule } from '../rules/rule';
import { rulesIn } from '../rules/walk';
import type { Tree } from './check-rules';

/**
 * An action, trigger or process. One sets off another if it `causes` what the other `awaits`, such
 * as `event paid` or `update order total`. Conditions and scripts are not looked into.
 */
interface Step {
  readonly address: readonly string[];
  readonly label: string;
  readonly awaits: readonly string[];
  readonly causes: readonly string[];
}

export interface Loop {
  readonly address: readonly string[];
  /** Its steps, with the first again at the end. */
  readonly labels: readonly string[];
}

export function loopsIn(app: App): Loop[] {
  const steps = stepsOf(app);
  const waiting = new Map<string, Step[]>();
  for (const step of steps) {
    for (const cause of step.awaits) waiting.set(cause, [...(waiting.get(cause) ?? []), step]);
  }
  const told = new Set<Step>();
  return steps.flatMap((step) => {
    const way = told.has(step) ? undefined : wayBack(step, waiting);
    for (const each of way ?? []) told.add(each);
    return way ? { address: step.address, labels: [...way, step].map(({ label }) => label) } : [];
  });
}

export function typesCreatedByRules(app: App): Set<string> {
  const causes = stepsOf(app).flatMap((step) => step.causes.map((cause) => cause.split(' ')));
  return new Set(causes.flatMap(([kind, type = '']) => (kind === 'create' ? type : [])));
}

/** The shortest one. */
function wayBack(start: Step, waiting: ReadonlyMap<string, Step[]>): Step[] | undefined {
  const ways = new Map([[start, [start]]]);
  for (const [step, way] of ways) {
    for (const next of step.causes.flatMap((cause) => waiting.get(cause) ?? [])) {
      if (next === start) return way;
      if (!ways.has(next)) ways.set(next, [...way, next]);
    }
  }
  return undefined;
}

function stepsOf(app: App): Step[] {
  const processes = [...app.processes.values()].map(({ name, label, rules }) => ({
    address: ['processes', name],
    label,
    awaits: [`process ${name}`],
    causes: causesIn(app, rules, { place: 'process' }),
  }));
  const pipelines = [...app.pipelines.values()].map(({ name, label, on }) => ({
    address: ['pipelines', name],
    label,
    awaits: [],
    causes: causesIn(app, Object.values(on).flat(), { place: 'pipeline' }),
  }));
  const ofTypes = [...app.types.values()].flatMap((type) => stepsOfType(app, type));
  return [...ofTypes, ...processes, ...pipelines];
}

function stepsOfType(app: App, owner: DocumentType): Step[] {
  const { name: type, actions, triggers } = owner;
  const ofActions = [...actions.values()].map(({ name, label, kind, rules, ...action }) => ({
    address: ['types', type, 'actions', name],
    label,
    awaits: [
      kind === 'event' && action.active ? `event ${action.eventType}` : `action ${type} ${name}`,
    ],
    causes: [
      ...causesIn(app, rules, { place: kind, type: owner }),
      ...(action.to ? spell(['update', type, 'status']) : []),
    ],
  }));
  const ofTriggers = triggers.map(({ name, label, on, fields, active, vetoable, rules }) => ({
    address: ['types', type, 'triggers', name],
    label,
    awaits: (active ? on : []).flatMap((kind) =>
      kind === 'update' && fields.length > 0
        ? fields.map((field) => `update ${type} ${field}`)
        : `${kind} ${type}`,
    ),
    causes: causesIn(app, rules, { place: vetoable ? 'vetoable' : 'queued', type: owner }),
  }));
  return [...ofActions, ...ofTriggers];
}

function causesIn(app: App, rules: readonly Rule[], tree: Tree): string[] {
  return rulesIn(app, rules)
    .flatMap((rule) => ruleNamed(rule.rule).causes?.(rule, tree) ?? [])
    .flatMap(spell);
}

/** An update sets off what awaits any update of its type, and what awaits one of its fields. */
function spell(cause: Cause): string[] {
  if (cause[0] !== 'update') return [cause.join(' ')];
  const [, type, ...fields] = cause;
  return [`update ${type}`, ...fields.map((field) => `update ${type} ${field}`)];
}
