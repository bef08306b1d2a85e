import type { App, DocumentType } from '../model/app';
import { settingsOf } from '../model/settings';
import { ruleNamed } from '../rules/registry';
import type { Rule } from '../rules/rule';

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
    causes: rulesIn(app, rules).flatMap((rule) => causesOf(rule, '')),
  }));
  const pipelines = [...app.pipelines.values()].map(({ name, label, on }) => ({
    address: ['pipelines', name],
    label,
    awaits: [],
    causes: rulesIn(app, Object.values(on).flat()).flatMap((rule) => causesOf(rule, '')),
  }));
  const ofTypes = [...app.types.values()].flatMap((type) => stepsOfType(app, type));
  return [...ofTypes, ...processes, ...pipelines];
}

function stepsOfType(app: App, { name: type, actions, triggers }: DocumentType): Step[] {
  const ofActions = [...actions.values()].map(({ name, label, kind, rules, ...action }) => ({
    address: ['types', type, 'actions', name],
    label,
    awaits: [
      kind === 'event' && action.active ? `event ${action.eventType}` : `action ${type} ${name}`,
    ],
    causes: [
      ...rulesIn(app, rules).flatMap((rule) => causesOf(rule, type)),
      ...(action.to ? updateOf(type, ['status']) : []),
    ],
  }));
  const ofTriggers = triggers.map(({ name, label, on, fields, vetoable, rules }) => ({
    address: ['types', type, 'triggers', name],
    label,
    awaits: on.flatMap((kind) =>
      kind === 'update' && fields.length > 0
        ? fields.map((field) => `update ${type} ${field}`)
        : `${kind} ${type}`,
    ),
    // What a vetoable trigger sets is part of the write that fired it.
    causes: rulesIn(app, rules)
      .filter(({ rule }) => !vetoable || rule !== 'setField')
      .flatMap((rule) => causesOf(rule, type)),
  }));
  return [...ofActions, ...ofTriggers];
}

/** Every rule that can run, nested and named ones included. */
export function rulesIn(app: App, rules: readonly Rule[], named = new Set<unknown>()): Rule[] {
  return rules.flatMap((rule) => {
    if (rule.disabled) return [];
    const inner = settingsOf(ruleNamed(rule.rule).schema, rule).flatMap(({ role, holder, key }) => {
      if (role === 'rules') return holder[key] as Rule[];
      if (role !== 'namedRule' || named.has(holder[key])) return [];
      named.add(holder[key]);
      return app.namedRules.get(String(holder[key]))?.rules ?? [];
    });
    return [rule, ...rulesIn(app, inner, named)];
  });
}

function updateOf(type: string, fields: readonly unknown[]): string[] {
  return [`update ${type}`, ...fields.map((field) => `update ${type} ${field}`)];
}

function causesOf(rule: Rule, ownType: string): string[] {
  const type = String(rule.type ?? ownType);
  const update = updateOf(type, Object.keys(rule.fields ?? {}));
  switch (rule.rule) {
    case 'emitEvent':
      return [`event ${rule.eventType}`];
    case 'runProcess':
      return [`process ${rule.process}`];
    case 'runAction':
      return [`action ${type} ${rule.action}`];
    case 'setField':
      return updateOf(type, [rule.field]);
    case 'createDocument':
      return [`create ${type}`];
    case 'updateDocuments':
      return update;
    case 'upsertDocument':
    case 'publishToDocuments':
      return [`create ${type}`, ...update];
    case 'deleteDocument':
    case 'deleteDocuments':
      return [`delete ${type}`];
    default:
      return [];
  }
}
