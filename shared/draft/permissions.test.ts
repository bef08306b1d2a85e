import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { grantsOf } from '../access/matrix-grants';
import { matrixOf } from '../access/matrix';
import { rightsOn } from '../access/rights';
import { ann, appOf } from '../engine/testing/world';
import { Draft } from './draft';
import { objectAt } from './read';
import { reviewDraft } from './review';
import { setDeletable, setLevel } from './set-permissions';
import { idOf } from './tree';

const statuses = ['draft', 'sent', 'paid'];
const fields = [
  { name: 'number', type: 'sequence' },
  { name: 'title', type: 'text' },
  { name: 'margin', type: 'decimal' },
  {
    name: 'items',
    type: 'lines',
    fields: [
      { name: 'price', type: 'decimal' },
      { name: 'note', type: 'text' },
      { name: 'gross', type: 'decimal', computed: 'SRL.F["price"] * 2' },
    ],
  },
  { name: 'total', type: 'decimal', computed: 'SUM(L["items"][*].F["price"])' },
];
const paths = [...fields.map(({ name }) => name), 'items.price', 'items.note', 'items.gross'];

const list = fc.oneof(fc.constant('*'), fc.subarray(paths));
const grant = fc.record(
  {
    statuses: fc.subarray(statuses),
    view: list,
    edit: list,
    except: fc.subarray(paths, { maxLength: 3 }),
    delete: fc.boolean(),
  },
  { requiredKeys: [] },
);
const grants = fc.array(grant, { maxLength: 4 });

const typeWith = (...groups) => ({
  name: 'order',
  fields,
  statuses: statuses.map((name) => ({ name })),
  accessGroups: groups.map((it, index) => ({
    name: `g${index}`,
    members: ['creator'],
    grants: it,
  })),
});

function rightsIn(app, status) {
  const rights = rightsOn(app, ann, { type: 'order', status, createdBy: 'ann', fields: {} });
  return rights && { view: rights.view, edit: rights.edit, delete: rights.delete };
}

let ids = 0;
function draftOf(source, author = 'ann') {
  const draft = new Draft(new Y.Doc(), { author, newId: () => `n${(ids += 1)}` });
  if (source instanceof Draft) Y.applyUpdate(draft.doc, Y.encodeStateAsUpdate(source.doc));
  else draft.replace({ format: 1, ...source });
  return draft;
}

const idAt = (draft, ...address) => idOf(objectAt(draft.file, ['types', ...address]));
const cell = (draft, status, field) => ({
  status: status && idAt(draft, 'order', 'statuses', status),
  field: field && idAt(draft, 'order', ...field.split('.').flatMap((it) => ['fields', it])),
});
const groupOf = (draft) => idAt(draft, 'order', 'accessGroups', 'g0');

test('G6: grants written from their matrix give the same rights, beside any other group', () => {
  const property = fc.property(grants, grants, (own, others) => {
    const app = appOf(typeWith(own, others));
    const type = app.types.get('order');
    const rows = [...type.paths.values()];
    const rewritten = grantsOf(rows, matrixOf(rows, statuses, type.accessGroups.get('g0').grants));
    const after = appOf(typeWith(rewritten, others));
    for (const status of statuses) expect(rightsIn(after, status)).toEqual(rightsIn(app, status));
  });
  fc.assert(property, { seed: 7, numRuns: 600 });
});

test('G6: an edited cell gives what it shows, and changes no other', () => {
  const plain = ['title', 'margin', 'items.price', 'items.note'];
  const edit = fc.tuple(
    ...[statuses, plain, ['hidden', 'view', 'edit']].map((it) => fc.constantFrom(...it)),
  );
  const levels = (draft) => {
    const { app } = reviewDraft(draft.file);
    const levelOf = ({ edit, view } = {}, path) =>
      edit?.has(path) ? 'edit' : ['hidden', 'view'][Number(view?.has(path) ?? false)];
    return Object.fromEntries(
      statuses.flatMap((s) =>
        plain.map((path) => [`${s} ${path}`, levelOf(rightsIn(app, s), path)]),
      ),
    );
  };
  const property = fc.property(grants, fc.array(edit, { maxLength: 5 }), (own, edits) => {
    const draft = draftOf({ types: [typeWith(own)] });
    const expected = levels(draft);
    for (const [status, path, level] of edits) {
      setLevel(draft, groupOf(draft), cell(draft, status, path), level);
      expected[`${status} ${path}`] = level;
    }
    expect(levels(draft)).toEqual(expected);
  });
  fc.assert(property, { seed: 7, numRuns: 150 });
});

test('a later edit of a column or row overrides the earlier ones in it, and only those', () => {
  const draft = draftOf({ types: [typeWith([])] });
  const editable = (status) => [...(rightsIn(reviewDraft(draft.file).app, status)?.edit ?? [])];
  setLevel(draft, groupOf(draft), cell(draft, undefined, 'title'), 'edit');
  setLevel(draft, groupOf(draft), cell(draft, 'sent'), 'view');
  setLevel(draft, groupOf(draft), cell(draft, undefined, 'margin'), 'edit');
  expect(['draft', 'sent'].map(editable)).toEqual([['title', 'margin'], ['margin']]);

  setLevel(draft, groupOf(draft), {}, 'hidden');
  expect(draft.file.types[0].accessGroups[0].grants).toEqual([]);
});

test('two admins who each take a cell out of one grant both get their way', () => {
  const mine = draftOf({ types: [typeWith([{ edit: '*' }])] });
  const theirs = draftOf(mine, 'bob');
  setLevel(mine, groupOf(mine), cell(mine, 'draft', 'margin'), 'hidden');
  setLevel(theirs, groupOf(mine), cell(mine, 'sent', 'margin'), 'hidden');
  setDeletable(theirs, groupOf(mine), cell(mine, 'draft'), true);
  Y.applyUpdate(mine.doc, Y.encodeStateAsUpdate(theirs.doc));

  expect(mine.file.types[0].accessGroups[0].grants).toEqual([
    { edit: '*', except: ['margin'] },
    { statuses: ['draft'], delete: true },
    { statuses: ['paid'], edit: ['margin'] },
  ]);
});

test('whole rows and columns make short grants, which publishing makes the group’s own', () => {
  const draft = draftOf({ types: [typeWith([])] });
  setLevel(draft, groupOf(draft), {}, 'view');
  setLevel(draft, groupOf(draft), cell(draft, 'draft'), 'edit');
  setLevel(draft, groupOf(draft), cell(draft, undefined, 'margin'), 'hidden');
  const expected = [
    { view: '*', except: ['margin'] },
    { statuses: ['draft'], edit: '*', except: ['margin'] },
  ];
  expect(draft.file.types[0].accessGroups[0].grants).toEqual(expected);

  draft.follow({ version: 1, file: draft.file, paths: {} });
  expect(draft.node(groupOf(draft))).toEqual({
    name: 'g0',
    members: ['creator'],
    grants: expected,
  });
});
