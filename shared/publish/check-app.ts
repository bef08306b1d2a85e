import type * as z from 'zod';
import { compileApp, type App, type DocumentType } from '../model/app';
import { appFile, type AppDefinition } from '../model/app-file';
import { Refusal } from '../model/problem';
import { checkAccessGroups } from './check-access';
import { checkFields } from './check-fields';
import { checkReports } from './check-reports';
import { checkRequest } from './check-request';
import { checkRules } from './check-rules';
import { checkSchedule } from './check-schedule';
import { checkSqlTriggers } from './check-sql-triggers';
import { checkSources } from './check-sources';
import { checkWorkflow } from './check-workflow';
import {
  Checker,
  DOCUMENT_ROOTS,
  type Fault,
  type Path,
  type Surroundings,
  type SyntaxCheck,
} from './checker';

const MAX_FAULTS_TOLD = 20;

/** Reads an app file, or refuses it with each fault and its place. */
export function parseApp(file: unknown, syntaxCheck?: SyntaxCheck): AppDefinition {
  const { data, error } = appFile.safeParse(file);
  const faults = data ? faultsIn(compileApp(data, 0), syntaxCheck) : error.issues.map(faultOf);
  const [first] = faults;
  if (data && !first) return data;

  const lines = faults
    .slice(0, MAX_FAULTS_TOLD)
    .map(({ path, message }) => `${placeIn(file, path)}: ${message.replace(/\.$/, '')}.`);
  if (faults.length > lines.length) lines.push(`And ${faults.length - lines.length} more.`);
  throw new Refusal('invalid', lines.join('\n'), { field: placeIn(file, first?.path ?? []) });
}

function faultOf({ path, message }: z.core.$ZodIssue): Fault {
  return { path, message };
}

/** `types.order.actions.approve.rules[0].value`: by name where there is one, else by position. */
function placeIn(file: unknown, path: Path): string {
  let place = '';
  let node = file;
  for (const key of path) {
    node = (node as Record<PropertyKey, unknown> | null | undefined)?.[key];
    const { name, rule } = (node ?? {}) as { name?: unknown; rule?: unknown };
    if (typeof key !== 'number') place += `.${String(key)}`;
    else place += typeof name === 'string' && rule === undefined ? `.${name}` : `[${key}]`;
  }
  return place.slice(1) || 'The app file';
}

export function faultsIn(app: App, syntaxCheck?: SyntaxCheck): Fault[] {
  const checker = new Checker(app, syntaxCheck);
  checker.each('types', app.definition.types, (definition, inner) => {
    const type = app.types.get(definition.name);
    if (type?.definition === definition) checkType(type, inner);
  });
  checker.each('webhooks', app.definition.webhooks);
  checker.each('namedRules', app.definition.namedRules);
  checker.each('processes', app.definition.processes, ({ rules, schedule }, inner) => {
    checkSchedule(schedule, inner.at('schedule'));
    checkRules(rules, { place: 'process' }, inner.at('rules'));
  });
  checkSources(checker);
  checker.each('scripts', app.definition.scripts, ({ code }, it) => it.at('code').script(code));
  checker.each('emailTemplates', app.definition.emailTemplates);
  checkSmsGateway(app.definition, checker.at('smsGateway'));
  checkSqlTriggers(checker);
  return checker.faults;
}

function checkSmsGateway({ smsGateway }: AppDefinition, checker: Checker): void {
  const around: Surroundings = { roots: new Set(['V', 'SECRET', 'CLOCK']) };
  if (smsGateway) checkRequest(smsGateway, around, checker);
}

function checkType(type: DocumentType, checker: Checker): void {
  const { create, offline } = type.definition;
  checker.at('create').knowsAll('user group', create, checker.app.definition.userGroups);
  checker
    .at('offline', 'filter')
    .filter(offline.filter, type, { roots: new Set(['USER', 'CLOCK']) });
  checkFields(type, checker);
  checkLayout(type, checker);
  checkAccessGroups(type, checker);
  checkWorkflow(type, checker);
  checkReports(type, checker);
}

function checkLayout(type: DocumentType, outer: Checker): void {
  const { title, listFields, due, sections } = type.definition;
  outer.at('title').knowsAll('field', title, type.fields.keys());
  outer.at('listFields').knowsAll('field', listFields, type.fields.keys());
  const dates = [...type.fields.values()].filter((it) => it.type === 'date').map((it) => it.name);
  outer.at('due').knows('date field', due, dates);

  const placed = new Set<string>();
  outer.each('sections', sections, (section, checker) => {
    const around = { type, roots: new Set(DOCUMENT_ROOTS) };
    checker.at('shownWhen').expression(section.shownWhen, around, 'boolean');
    checker.at('fields').knowsAll('field', section.fields, type.fields.keys());
    for (const name of section.fields) {
      if (placed.has(name)) checker.at('fields').report(`"${name}" is already in a section`);
      placed.add(name);
    }
  });
}
