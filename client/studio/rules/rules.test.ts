import { describe, expect, test } from 'vitest';
import * as Y from 'yjs';
import * as z from 'zod';
import { ROOT, type JsonObject } from '#shared/draft/cells';
import { Draft } from '#shared/draft/draft';
import { reviewDraft } from '#shared/draft/review';
import { idOf } from '#shared/draft/tree';
import { appFile } from '#shared/model/app-file';
import { emailParts } from '#shared/model/messages';
import { requestTemplate } from '#shared/model/request-template';
import { unwrapped } from '#shared/model/settings';
import { ruleTypes } from '#shared/rules/registry';
import { variablesBefore } from '../editors/variables';
import { nodesAt } from '../nodes';
import { dropAt, spotBeside } from './branches';
import { blankRule, canRun } from './catalogue';
import { controlsOf, type Control } from './controls';
import { makeNamed, usesOf } from './named-rules';
import { sentenceOf } from './sentence';
import { stepsByRule } from './traced';

const SOURCES = import.meta.glob<string>('../automation/*.svelte', {
  query: '?raw',
  import: 'default',
  eager: true,
});

function uncontrolled(controls: readonly Control[]): string[] {
  return controls.flatMap(({ key, kind, inner }) => (kind ? uncontrolled(inner) : key));
}

function draftWith(rules: JsonObject[]) {
  let count = 0;
  const draft = new Draft(new Y.Doc(), { author: 'ada', newId: () => `n${count++}` });
  draft.replace({ format: 1 });
  const process = draft.insert(
    { parent: ROOT, list: 'processes' },
    { name: 'nightly', parameters: ['day'], rules },
  );
  const top = () => nodesAt(draft.node(process), 'rules');
  return { draft, process, top, ids: top().map(idOf) };
}

const keep = (name: string) => ({ rule: 'setVariable', name, value: '1' });

describe('every setting has a control', () => {
  test.each([...ruleTypes])('in the rule %s', (_name, { schema }) => {
    expect(uncontrolled(controlsOf(schema))).toEqual([]);
  });

  test('in an email template and the SMS gateway', () => {
    expect(uncontrolled([emailParts, requestTemplate].flatMap(controlsOf))).toEqual([]);
  });

  test('a setting of an unknown kind is found out', () => {
    expect(uncontrolled(controlsOf(z.object({ tags: z.array(z.string()) })))).toEqual(['tags']);
  });

  /** The keys that a shared component edits, where a page does not name them itself. */
  const THROUGH: Record<string, string[]> = {
    '<Start': ['name', 'label'],
    '<Sheet': ['name', 'label'],
    '<RuleTree': ['rules'],
    '<RunSettings': ['priority', 'runAs'],
    '<ScheduleSetting': ['schedule', 'timezone'],
    '<ParametersSetting': ['parameters'],
    '<SecretSetting': ['secret'],
    '<Transactional': ['transactional'],
    'controlsOf(emailParts)': Object.keys(emailParts.shape),
  };
  const itemOf = (list: z.ZodType) => (unwrapped(list) as z.ZodArray<z.ZodObject>).element;
  const { shape } = appFile;

  test.each([
    ['TriggerEditor', itemOf(itemOf(shape.types).shape.triggers)],
    ['ProcessPage', itemOf(shape.processes)],
    ['NamedRulePage', itemOf(shape.namedRules)],
    ['ScriptPage', itemOf(shape.scripts)],
    ['EmailTemplatePage', itemOf(shape.emailTemplates)],
    ['WebhookPage', itemOf(shape.webhooks)],
  ])('in %s', (page, schema) => {
    const source = SOURCES[`../automation/${page}.svelte`] ?? '';
    const shared = Object.entries(THROUGH).flatMap(([tag, keys]) =>
      source.includes(tag) ? keys : [],
    );
    const isEdited = (key: string) => shared.includes(key) || source.includes(`key="${key}"`);
    expect(Object.keys(schema.shape).filter((key) => !isEdited(key))).toEqual([]);
  });
});

test('a rule reads as a sentence, with gaps for what it still needs', () => {
  const { app } = reviewDraft({
    format: 1,
    types: [{ name: 'job', fields: [{ name: 'due', label: 'Due date', type: 'date' }] }],
  });
  const read = (rule: JsonObject) =>
    sentenceOf(rule, app, app.types.get('job'))
      .map(({ text }) => text)
      .join('');
  expect(read({ rule: 'setField', field: 'due', value: 'F["due"] + 7' })).toBe(
    'Set Due date to Due date + 7',
  );
  expect(read({ rule: 'deleteDocuments', type: 'job' })).toBe('Delete each Job');
  expect(read(blankRule('if'))).toBe('If …');
  expect(read({ rule: 'generatePassword', as: 'fresh' })).toBe('Generate Password fresh');
});

test('a new Delete Documents cannot be published until its filter is decided', () => {
  const { draft } = draftWith([{ ...blankRule('deleteDocuments'), type: 'job' }]);
  draft.insert({ parent: ROOT, list: 'types' }, { name: 'job' });
  expect(reviewDraft(draft.file).faults).toMatchObject([
    { path: ['filter'], message: 'This is needed' },
  ]);
});

test('an unfinished rule hides neither its other faults nor those inside it', () => {
  const inner = { rule: 'setVariable', value: 'NOPE()' };
  const { draft } = draftWith([
    { rule: 'if', then: [{ rule: 'choice', cases: [{ rules: [inner] }] }] },
  ]);
  const faults = reviewDraft(draft.file).faults.map(
    ({ node, path }) => `${draft.node(node)?.rule ?? 'case'} ${path.join()}`,
  );
  expect(faults.sort()).toEqual([
    'case equals',
    'choice value',
    'if condition',
    'setVariable name',
    'setVariable value',
  ]);
});

test.each([...ruleTypes.keys()])('a new %s has no fault that speaks of a stand-in', (name) => {
  const rule = blankRule(name);
  const { draft } = draftWith(canRun(rule, 'process') ? [rule] : []);
  const action = { name: 'go', from: { open: [] }, rules: canRun(rule, 'user') ? [rule] : [] };
  const type = { name: 'job', statuses: [{ name: 'open' }], actions: [action] };
  const on = { onAddUpdate: canRun(rule, 'pipeline') ? [rule] : [] };
  draft.insert({ parent: ROOT, list: 'types' }, type);
  draft.insert({ parent: ROOT, list: 'pipelines' }, { name: 'load', on });
  const { faults } = reviewDraft(draft.file);
  expect(faults.filter(({ message }) => /""|unnamed/.test(message))).toEqual([]);
});

test('a rule cannot be pasted where one inside it cannot run', () => {
  const [folder = {}] = draftWith([{ rule: 'folder', rules: [{ rule: 'veto' }] }]).top();
  expect([canRun(folder, 'vetoable'), canRun(folder, 'user')]).toEqual([true, false]);
});

test('moving down by keyboard passes through every branch', () => {
  const { draft, ids } = draftWith([keep('a'), { rule: 'if', then: [keep('b')] }]);
  const [id = ''] = ids;
  const visited = [];
  for (let spot; (spot = spotBeside(draft, id, 'rules', 1));) {
    draft.move(id, spot);
    visited.push(`${spot.list} ${spot.index}`);
  }
  expect(visited).toEqual(['then 0', 'then 1', 'else 0', 'rules 1']);
});

test('a rule dropped further down its own list lands where the line was', () => {
  const { draft, process, top, ids } = draftWith(['a', 'b', 'c'].map(keep));
  dropAt(draft, ids[0] ?? '', { parent: process, list: 'rules', index: 2 });
  expect(top().map(({ name }) => name)).toEqual(['b', 'a', 'c']);
});

test('a named rule takes the place of the rule, and still gives later ones its variable', () => {
  const { draft, ids } = draftWith(['a', 'b', 'c'].map(keep));
  const use = makeNamed(draft, ids[0] ?? '', 'first', 'First');
  expect(draft.file.namedRules).toEqual([{ name: 'first', label: 'First', rules: [keep('a')] }]);
  expect(usesOf(draft.file, 'first')).toEqual([use]);
  expect(variablesBefore(draft, ids[1] ?? '')).toEqual(['day', 'a']);
});

test('a trace marks the branch that ran, and none where it could be either', () => {
  const step = (depth: number, label: string, rule?: string) => ({
    depth,
    label,
    rule,
    state: 'done' as const,
    values: [],
    milliseconds: 0,
  });
  const steps = [step(0, 'Nightly'), step(1, 'If', 'if'), step(2, 'Set Variable', 'setVariable')];
  const marked = (then: JsonObject) => {
    const { draft, top } = draftWith([{ rule: 'if', then: [then], else: [keep('b')] }]);
    const ids = [...stepsByRule(draft.file, top(), { steps, omitted: 0 }).keys()];
    return ids.map((id) => String(draft.spotOf(id)?.list));
  };
  expect(marked({ rule: 'terminate' })).toEqual(['rules', 'else']);
  expect(marked(keep('a'))).toEqual(['rules']);
});
