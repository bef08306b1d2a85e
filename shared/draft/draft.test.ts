import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { ROOT } from './cells';
import { Draft } from './draft';
import { reviewDraft } from './review';
import { idOf, isNode } from './tree';

const inspections = JSON.parse(readFileSync('examples/inspections.json', 'utf8'));

function draftOf(author, file) {
  let ids = 0;
  const doc = new Y.Doc();
  doc.clientID = author.charCodeAt(0);
  const draft = new Draft(doc, { author, newId: () => `${author}${(ids += 1)}` });
  if (file) draft.replace(file);
  return draft;
}

function sync(...drafts) {
  const updates = drafts.map(({ doc }) => Y.encodeStateAsUpdate(doc));
  for (const { doc } of drafts) for (const update of updates) Y.applyUpdate(doc, update);
}

function pair(file) {
  const drafts = [draftOf('ann', file), draftOf('bob')];
  sync(...drafts);
  return drafts;
}

const folder = (label) => ({ rule: 'folder', label, rules: [] });
const small = {
  format: 1,
  types: [
    {
      name: 'order',
      statuses: [{ name: 'a' }, { name: 'b' }, { name: 'c' }],
      actions: [{ name: 'go', from: { a: [] }, rules: [folder('x'), folder('y')] }],
    },
  ],
};
const actionOf = (draft) => draft.file.types[0].actions[0];

test('any file comes back from a draft as it went in, whatever the draft held before', () => {
  const key = fc.constantFrom('name', 'rule', 'code', 'a', 'b', '');
  const { object } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      key,
      fc.integer(),
      fc.constant(null),
      fc.array(tie('value'), { maxLength: 4 }),
      tie('object'),
    ),
    object: fc.array(fc.tuple(key, tie('value')), { maxLength: 4 }).map(Object.fromEntries),
  }));
  const property = fc.property(fc.array(object, { minLength: 1, maxLength: 3 }), (files) => {
    const [ann, bob] = pair();
    for (const file of [...files, inspections].slice(0, 3)) {
      ann.replace(file);
      sync(ann, bob);
      expect(ann.file).toEqual(file);
      expect(bob.file).toEqual(file);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 150 });
});

test('writing the same file again makes no update', () => {
  const draft = draftOf('ann', inspections);
  const before = Y.encodeStateVector(draft.doc);
  draft.replace(structuredClone(inspections));
  expect(Y.encodeStateVector(draft.doc)).toEqual(before);
});

test('concurrent edits converge, and no move doubles or loses a node', () => {
  const nodesIn = (value) =>
    typeof value === 'object'
      ? [...(isNode(value) ? [value] : []), ...Object.values(value).flatMap(nodesIn)]
      : [];
  const step = fc.tuple(
    fc.nat(2),
    fc.constantFrom('insert', 'move', 'move', 'label', 'sync'),
    fc.nat(),
    fc.nat(),
  );
  const property = fc.property(fc.array(step, { minLength: 10, maxLength: 40 }), (steps) => {
    const drafts = [...pair(small), draftOf('cas')];
    sync(...drafts);
    let count = 2;
    for (const [who, kind, first, second] of steps) {
      const draft = drafts[who];
      const holders = nodesIn(actionOf(draft));
      const [rule, holder] = [
        holders[1 + (first % (holders.length - 1))],
        holders[second % holders.length],
      ];
      const spot = { parent: idOf(holder), list: 'rules', index: first % 3 };
      if (kind === 'insert') draft.insert(spot, folder(String((count += 1))));
      if (kind === 'move') draft.move(idOf(rule), spot);
      if (kind === 'label') draft.set(idOf(rule), 'label', String(second));
      if (kind === 'sync') sync(draft, drafts[first % 3]);
    }
    sync(...drafts);
    const fresh = draftOf('dan');
    sync(fresh, drafts[0]);
    for (const draft of drafts) expect(draft.file).toEqual(fresh.file);
    expect(nodesIn(actionOf(fresh).rules)).toHaveLength(count);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test('two connections to one action, and typing in one script, all survive', () => {
  const [ann, bob] = pair({ ...small, scripts: [{ name: 's', code: 'middle' }] });
  const [action, script] = [idOf(actionOf(ann)), idOf(ann.file.scripts[0])];
  ann.set(action, 'from', { a: ['owner'], b: [] });
  bob.set(action, 'from', { a: ['boss'], c: [] });
  ann.sharedText(script, 'code').insert(0, 'start ');
  bob.set(script, 'code', 'middle end');
  sync(ann, bob);
  expect(actionOf(bob).from).toEqual({ a: ['boss', 'owner'], b: [], c: [] });
  expect(bob.file.scripts[0].code).toBe('start middle end');
});

test('a connection to a status that another admin removes stays, as a fault with both authors known', () => {
  const [ann, bob] = pair(small);
  ann.remove(idOf(ann.file.types[0].statuses[1]));
  bob.set(idOf(actionOf(bob)), 'to', 'b');
  sync(ann, bob);
  expect(reviewDraft(ann.file).faults).toMatchObject([{ node: idOf(actionOf(ann)), path: ['to'] }]);
  expect(bob.authorsAt(['types', 'order', 'statuses', 'b'], true)).toEqual(['ann']);
  expect(ann.authorsAt(['types', 'order', 'actions', 'go'], true)).toEqual(['bob']);
});

test('a review reads around an unfinished rule, and still finds the faults beyond it', () => {
  const draft = draftOf('ann', small);
  const spot = { parent: idOf(actionOf(draft)), list: 'rules', index: 0 };
  const unknownField = draft.insert(spot, { rule: 'setField', field: 'nope', value: '1' });
  const unfinished = draft.insert(spot, { rule: 'setField' });
  const { app, faults } = reviewDraft(draft.file);
  expect(app.types.get('order').actions.get('go').rules).toHaveLength(4);
  expect(faults.map(({ node, path }) => [node, ...path])).toEqual([
    [unfinished, 'field'],
    [unfinished, 'value'],
    [unknownField, 'field'],
  ]);
});

test('each key that means nothing is a fault of its own, which removing it mends', () => {
  const field = { name: 'size', type: 'text', lable: 'Size' };
  const type = { name: 'order', colour: 'red', icon: {}, offline: { days: 3 }, fields: [field] };
  const draft = draftOf('ann', { format: 1, plugins: [{ name: 'nightly' }], types: [type] });
  const strays = reviewDraft(draft.file).faults.filter((it) => it.isStray);
  expect(strays.map(({ path }) => path.join('.')).sort()).toEqual([
    'colour',
    'icon',
    'lable',
    'offline.days',
    'plugins',
  ]);
  for (const { node, path } of strays) draft.set(node, path.map(String), undefined);
  expect(reviewDraft(draft.file).faults).toEqual([]);
});

test("an action's keys of another kind are mended by removing them", () => {
  const foreign = { schedule: { daily: '06:00' }, eventType: 'paid', filter: '', active: false };
  const action = { name: 'go', from: { open: [] }, ...foreign };
  const type = { name: 'order', statuses: [{ name: 'open' }], actions: [action] };
  const draft = draftOf('ann', { format: 1, types: [type] });
  const strays = reviewDraft(draft.file).faults.filter((it) => it.isStray);
  expect(strays.map(({ path }) => path.join()).sort()).toEqual(Object.keys(foreign).sort());
  for (const { node, path } of strays) draft.set(node, path.map(String), undefined);
  expect(reviewDraft(draft.file).faults).toEqual([]);
});

test('cells that Docket did not write are passed over', () => {
  const draft = draftOf('ann', small);
  draft.cells.set('not json', 1);
  draft.cells.set('["x"]', { parent: 'x', list: ['rules'], order: 'a0' });
  draft.cells.set('["y"]', { parent: ROOT, list: ['types'], order: 7 });
  draft.cells.set(`["${ROOT}","label"]`, new Y.Array());
  expect(draft.file).toEqual(small);
});
