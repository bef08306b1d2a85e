import type { Read } from '../expressions/check';
import { compileField, type Field } from '../fields/field';
import type {
  AccessGroup,
  ActionDefinition,
  AppDefinition,
  NamedRule,
  NamedScript,
  ProcessDefinition,
  SectionDefinition,
  StatusDefinition,
  TriggerDefinition,
  TypeDefinition,
} from './app-file';
import { dependentsOf, formulasOf } from './dependencies';
import type { Values } from './document';
import { byName, labelOf } from './names';
import type { PipelineDefinition } from './pipeline';
import { Refusal } from './problem';
import type { SourceDefinition } from './source';

type Labelled<T> = T & { readonly label: string };

export type Status = Labelled<StatusDefinition>;
export type Section = Labelled<SectionDefinition>;
export type Action = Labelled<ActionDefinition>;
export type Process = Labelled<ProcessDefinition>;
export type Pipeline = Labelled<PipelineDefinition>;
export type Source = Labelled<SourceDefinition>;
export type Trigger = Labelled<TriggerDefinition>;

/** A computed field or column, with what it reads. */
export interface Formula {
  readonly field: Field;
  readonly source: string;
  readonly reads: readonly Read[];
  /** Whether it is a column that reads nothing outside its own line. */
  readonly staysInLine: boolean;
}

/** A reference through which another type's computed fields or members read this type. */
export interface Dependent {
  readonly type: string;
  readonly field: string;
}

export interface DocumentType {
  readonly definition: TypeDefinition;
  readonly name: string;
  readonly label: string;
  readonly pluralLabel: string;
  readonly fields: ReadonlyMap<string, Field>;
  /** Every field and column, by path. */
  readonly paths: ReadonlyMap<string, Field>;
  /** Each comes after the formulas that it reads. */
  readonly formulas: readonly Formula[];
  readonly dependents: readonly Dependent[];
  readonly sections: readonly Section[];
  readonly statuses: ReadonlyMap<string, Status>;
  readonly initialStatus: string;
  readonly accessGroups: ReadonlyMap<string, AccessGroup>;
  readonly actions: ReadonlyMap<string, Action>;
  /** In the order in which they run. */
  readonly triggers: readonly Trigger[];
}

/** One published version, arranged for look-up. */
export interface App {
  readonly version: number;
  readonly definition: AppDefinition;
  readonly label: string;
  readonly timezone: string;
  readonly types: ReadonlyMap<string, DocumentType>;
  readonly processes: ReadonlyMap<string, Process>;
  readonly pipelines: ReadonlyMap<string, Pipeline>;
  readonly sources: ReadonlyMap<string, Source>;
  readonly namedRules: ReadonlyMap<string, NamedRule>;
  readonly scripts: ReadonlyMap<string, NamedScript>;
}

/** The one status of a type that defines no workflow. */
const PLAIN_STATUS: StatusDefinition = { name: 'active', replaces: [] };

export function compileApp(definition: AppDefinition, version: number): App {
  const plain = byName(definition.types.map(compileType));
  const withFormulas = [...plain.values()].map((type) => ({
    ...type,
    formulas: formulasOf(type, plain),
  }));
  const types = withFormulas.map((type) => ({
    ...type,
    dependents: dependentsOf(type, withFormulas),
  }));
  const { label = 'Docket', timezone } = definition;
  const processes = byName(definition.processes.map(labelled));
  const namedRules = byName(definition.namedRules);
  const scripts = byName(definition.scripts);
  return {
    version,
    definition,
    label,
    timezone,
    types: byName(types),
    processes,
    pipelines: byName(definition.pipelines.map(labelled)),
    sources: byName(definition.sources.map(labelled)),
    namedRules,
    scripts,
  };
}

function compileType(definition: TypeDefinition): DocumentType {
  const fields = definition.fields.map((field) => compileField(field));
  const paths = fields.flatMap((field) => [field, ...(field.columns?.values() ?? [])]);
  const [first = PLAIN_STATUS, ...otherStatuses] = definition.statuses;
  const label = labelOf(definition);
  return {
    definition,
    name: definition.name,
    label,
    pluralLabel: definition.pluralLabel ?? label,
    fields: byName(fields),
    paths: new Map(paths.map((field) => [field.path, field])),
    formulas: [],
    dependents: [],
    sections: definition.sections.map(labelled),
    statuses: byName([first, ...otherStatuses].map(labelled)),
    initialStatus: first.name,
    accessGroups: byName(definition.accessGroups),
    actions: byName(definition.actions.map(labelled)),
    triggers: definition.triggers.map(labelled).sort((a, b) => b.priority - a.priority),
  };
}

function labelled<T extends { name: string; label?: string }>(thing: T): Labelled<T> {
  return { ...thing, label: labelOf(thing) };
}

/** The lists that never leave the server, each empty. */
export const NO_SERVER_PARTS = {
  webhooks: [],
  processes: [],
  pipelines: [],
  sources: [],
  scripts: [],
  emailTemplates: [],
  connections: [],
  sqlTriggers: [],
} satisfies Partial<AppDefinition>;

/** Version 0: what a server has before anything is published. */
export const EMPTY_APP = compileApp(
  { format: 1, timezone: 'UTC', userGroups: [], types: [], namedRules: [], ...NO_SERVER_PARTS },
  0,
);

export function processNamed(app: App, name: string): Process {
  const process = app.processes.get(name);
  if (!process) throw new Refusal('not_found', `The app has no process named "${name}".`);
  return process;
}

export function sourceNamed(app: App, name: string): Source {
  const source = app.sources.get(name);
  if (!source) throw new Refusal('not_found', `The app has no source named "${name}".`);
  return source;
}

export function refuseUnknownParameters(
  { label, parameters }: Process | Source,
  given: Values,
): void {
  const unknown = Object.keys(given).find((name) => !parameters.includes(name));
  if (unknown === undefined) return;
  const message = `${label} has no parameter named "${unknown}". It takes: ${parameters.join(', ') || 'none'}.`;
  throw new Refusal('invalid', message, { field: `parameters.${unknown}` });
}

export function scriptNamed(app: App, name: string): NamedScript {
  const script = app.scripts.get(name);
  if (!script) throw new Refusal('not_found', `The app has no script named "${name}".`);
  return script;
}

export function typeNamed(app: App, name: string): DocumentType {
  const type = app.types.get(name);
  if (!type) throw new Refusal('not_found', `The app has no type named "${name}".`);
  return type;
}

export function statusLabel(type: DocumentType, name: string): string {
  return type.statuses.get(name)?.label ?? labelOf({ name });
}
