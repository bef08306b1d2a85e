import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { Draft } from '#shared/draft/draft';
import { objectAt } from '#shared/draft/read';
import { renameNode } from '#shared/draft/references';
import { reviewDraft } from '#shared/draft/review';
import { isSameApp } from '#shared/draft/same';
import { idOf } from '#shared/draft/tree';
import { changesInApp } from '#shared/publish/changes';
import { parseApp } from '#shared/publish/check-app';
import { nodesAt } from '../nodes';
import { removeNamed, usesOf } from './named-rules';
import { keepSpare } from './spare-rules';

const use = { rule: 'namedRule', name: 'tell' };

function fileWith(onScan) {
  const parts = { types: [{ name: 'part' }], namedRules: [{ name: 'tell' }] };
  return { format: 1, ...parts, pipelines: [{ name: 'load', on: { onScan } }] };
}

function draftWith(...rules) {
  const draft = new Draft(new Y.Doc(), { author: 'ada', newId: () => crypto.randomUUID() });
  draft.replace(fileWith(rules));
  const idAt = (...address) => idOf(objectAt(draft.file, address));
  const pipeline = idAt('pipelines', 'load');
  const deleteFirst = () =>
    keepSpare(draft, idOf(nodesAt(draft.node(pipeline), ['on', 'onScan'])[0]), pipeline);
  return { draft, idAt, deleteFirst, spare: () => nodesAt(draft.node(pipeline), 'spare') };
}

test('an unfinished rule that was deleted is kept, and is no fault and no change to publish', () => {
  const unfinished = { rule: 'if', then: [{ rule: 'setItem', fields: { a: 'NOPE(' }, odd: 1 }] };
  const { draft, deleteFirst, spare } = draftWith(unfinished);
  expect(reviewDraft(draft.file).faults).not.toEqual([]);
  deleteFirst();
  expect(spare()).toEqual([unfinished]);
  expect(reviewDraft(draft.file).faults).toEqual([]);
  expect(parseApp(draft.file)).toEqual(parseApp(fileWith([])));
  expect(changesInApp(fileWith([]), draft.file)).toEqual([]);
  expect(isSameApp(fileWith([]), draft.file)).toBe(true);
});

test('a published rule that was deleted is told as removed, and its clone is not kept twice', () => {
  const exit = { rule: 'exit' };
  const { draft, deleteFirst, spare } = draftWith(exit, exit);
  deleteFirst();
  deleteFirst();
  expect(spare()).toEqual([exit]);
  expect(changesInApp(fileWith([exit]), draft.file)).toMatchObject([
    { details: ['onScan · Removed the rule Exit'] },
  ]);
});

test('a kept rule follows what is renamed', () => {
  const { draft, idAt, deleteFirst, spare } = draftWith({ rule: 'createDocument', type: 'part' });
  deleteFirst();
  renameNode(draft, idAt('types', 'part'), 'article');
  expect(spare()).toMatchObject([{ type: 'article' }]);
});

test("only a pipeline's last use of a named rule is kept, and it goes with that rule", () => {
  const { draft, idAt, deleteFirst, spare } = draftWith(use, use);
  deleteFirst();
  expect(spare()).toEqual([]);
  deleteFirst();
  expect([spare(), usesOf(draft.file, 'tell')]).toEqual([[use], []]);
  removeNamed(draft, idAt('namedRules', 'tell'));
  expect(spare()).toEqual([]);
});
