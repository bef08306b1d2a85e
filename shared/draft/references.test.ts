import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { ROOT } from './cells';
import { Draft } from './draft';
import { objectAt, objectsAt } from './read';
import { removeNode, renameNode } from './references';
import { reviewDraft } from './review';
import { idOf } from './tree';

const sample = JSON.parse(readFileSync('examples/inspections.json', 'utf8'));

function sampleDraft() {
  const draft = new Draft(new Y.Doc(), { author: 'ann', newId: () => crypto.randomUUID() });
  draft.replace(sample);
  const idAt = (...address) => idOf(objectAt(draft.file, ['types', 'inspection', ...address]));
  return { draft, idAt, inspection: () => draft.file.types[0] };
}

const namedIn = (node) =>
  ['types', 'fields', 'statuses', 'accessGroups', 'actions']
    .flatMap((list) => objectsAt(node, list))
    .flatMap((it) => [it, ...namedIn(it)]);

test('the sample has no fault after everything in it is renamed, and is itself again after', () => {
  const { draft, inspection } = sampleDraft();
  const nodes = namedIn(draft.file);
  for (const node of nodes) renameNode(draft, idOf(node), `${node.name}X`);
  expect(reviewDraft(draft.file).faults).toEqual([]);
  expect(objectAt(inspection(), ['sections', 'review']).shownWhen).toContain(
    'DOC["status"] <> "plannedX"',
  );

  for (const node of nodes) renameNode(draft, idOf(node), node.name);
  expect(draft.file).toEqual(sample);
});

test('a trigger whose only field is removed is a fault, and does not fire for all', () => {
  const { draft, idAt } = sampleDraft();
  const trigger = { name: 'log', on: ['update'], fields: ['priority', 'instructions'] };
  const id = draft.insert({ parent: idAt(), list: 'triggers' }, trigger);
  for (const name of trigger.fields) removeNode(draft, idAt('fields', name));
  expect(draft.node(id).fields).toEqual(['instructions']);
  expect(reviewDraft(draft.file).faults.map(({ node }) => node)).toContain(id);
});

test('a filter follows a renamed field, but not in its texts', () => {
  const { draft, idAt, inspection } = sampleDraft();
  draft.set(idAt(), ['offline', 'filter'], 'priority <> "priority"');
  renameNode(draft, idAt('fields', 'priority'), 'urgency');
  expect(inspection().offline.filter).toBe('urgency <> "priority"');
});

test("a trigger's condition follows a renamed field", () => {
  const { draft, idAt } = sampleDraft();
  const trigger = { name: 'log', on: ['update'], condition: 'OLD.F["priority"] <> F["priority"]' };
  const id = draft.insert({ parent: idAt(), list: 'triggers' }, trigger);
  renameNode(draft, idAt('fields', 'priority'), 'urgency');
  expect(draft.node(id).condition).toBe('OLD.F["urgency"] <> F["urgency"]');
});

test('a removed field leaves every list, and a formula that needs it becomes a fault', () => {
  const { draft, idAt } = sampleDraft();
  removeNode(draft, idAt('fields', 'instructions'));
  expect(reviewDraft(draft.file).faults).toEqual([]);

  removeNode(draft, idAt('fields', 'defects'));
  expect(reviewDraft(draft.file).faults).toContainEqual(
    expect.objectContaining({ node: idAt('fields', 'total'), path: ['computed'] }),
  );
});

test('an unfinished field has one fault, however many lists name it', () => {
  const { draft, idAt } = sampleDraft();
  draft.set(idAt('fields', 'priority'), 'options', []);
  expect(reviewDraft(draft.file).faults).toEqual([
    { node: idAt('fields', 'priority'), path: ['options'], message: 'Add at least one' },
  ]);
});

test('renaming reaches into the events of pipelines, and the lists of sources', () => {
  const { draft } = sampleDraft();
  draft.replace(JSON.parse(readFileSync('examples/airports/app.json', 'utf8')));
  const rename = (name, ...address) => renameNode(draft, idOf(objectAt(draft.file, address)), name);
  rename('code', 'types', 'airport', 'fields', 'iata');
  rename('field', 'types', 'airport');
  rename('fields', 'pipelines', 'airports');
  const rules = [{ rule: 'startCrawl', source: draft.file.sources[0].name }];
  draft.insert({ parent: ROOT, list: 'processes' }, { name: 'sync', rules });
  rename('register', 'sources', rules[0].source);
  expect(draft.file.pipelines[0].on.onPublish).toMatchObject([{ type: 'field', key: 'code' }]);
  expect(draft.file.sources[0].pipelines).toEqual(['fields']);
  expect(reviewDraft(draft.file).faults).toEqual([]);
});
