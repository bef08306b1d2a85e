import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { Draft } from '#shared/draft/draft';
import { objectsAt } from '#shared/draft/read';
import { reviewDraft } from '#shared/draft/review';
import { idOf } from '#shared/draft/tree';
import inspections from '../../../examples/inspections.json';
import { changeKind, connect, disconnect, removeStatus } from './edits';
import { areNear } from './geometry';
import { graphOf } from './graph';
import { arrange, place } from './layout';

function open(author = 'ann', from?: Draft) {
  let count = 0;
  const draft = new Draft(new Y.Doc(), { author, newId: () => `${author}${(count += 1)}` });
  if (from) Y.applyUpdate(draft.doc, Y.encodeStateAsUpdate(from.doc));
  else draft.replace(JSON.parse(JSON.stringify(inspections)));
  const [type = ''] = objectsAt(draft.file, 'types').map(idOf);
  const graph = () => graphOf(draft.node(type));
  const id = (name: string) =>
    [...graph().shapes.values()].find((it) => it.name === name)?.id ?? '';
  return { draft, type, graph, id };
}

test('a second target replaces the first, and a repeated source keeps its permissions', () => {
  const { draft, id } = open();
  connect(draft, { action: id('start'), role: 'to', status: 'approved' });
  connect(draft, { action: id('start'), role: 'from', status: 'planned' });
  expect(draft.node(id('start'))).toMatchObject({
    to: 'approved',
    from: { planned: ['inspector'] },
  });
});

test('a deleted status takes its connections and grants along', () => {
  const { draft, type, graph, id } = open();
  removeStatus(draft, type, id('submitted'));
  expect([...graph().connections.values()].filter((it) => it.status === 'submitted')).toEqual([]);
  const groups = objectsAt(draft.node(type), 'accessGroups');
  const scopes = groups.flatMap((it) => objectsAt(it, 'grants')).map(({ statuses }) => statuses);
  expect(scopes).toContainEqual(['planned']);
  expect(scopes).not.toContainEqual([]);
  expect(scopes.flat()).not.toContain('submitted');
});

test('an automatic action that loses its last source does not come to run in every status', () => {
  const { draft, graph, id } = open();
  disconnect(draft, { action: id('escalate'), role: 'from', status: 'submitted' });
  expect(graph().shapes.get(id('escalate'))?.isFromAnywhere).toBe(false);
  expect(reviewDraft(draft.file).faults).toMatchObject([{ node: id('escalate') }]);
});

test('a connection to a status that a colleague deleted meanwhile is loose', () => {
  const ann = open();
  const bob = open('bob', ann.draft);
  removeStatus(ann.draft, ann.type, ann.id('returned'));
  connect(bob.draft, { action: bob.id('approve'), role: 'errorStatus', status: 'returned' });
  Y.applyUpdate(ann.draft.doc, Y.encodeStateAsUpdate(bob.draft.doc));
  const loose = [...ann.graph().connections.values()].filter((it) => it.isLoose);
  expect(loose).toMatchObject([{ action: ann.id('approve'), target: ann.id('returned') }]);
});

test('changing the kind of an action leaves nothing that the new kind refuses', () => {
  const { draft, id } = open();
  changeKind(draft, id('remind'), 'user');
  changeKind(draft, id('start'), 'bulk');
  expect(reviewDraft(draft.file).faults).toEqual([]);
});

test('shapes without a position cover none, and stay put as the workflow changes', () => {
  const { draft, type, graph, id } = open();
  const before = place(graph());
  expect(before).toEqual(arrange(graph()));

  connect(draft, { action: id('start'), role: 'to', status: 'approved' });
  draft.insert({ parent: type, list: 'actions' }, { name: 'hold', from: { planned: [] } });
  const after = place(graph(), before);
  expect([...after].slice(0, before.size)).toEqual([...before]);
  const all = [...after.values()];
  expect(all.filter((a) => all.some((b) => a !== b && areNear(a, b, 0)))).toEqual([]);
});
