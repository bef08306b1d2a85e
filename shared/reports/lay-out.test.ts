import { describe, expect, test } from 'vitest';
import { ann, appOf, mia, NOW } from '../engine/testing/world';
import { reportNamed } from './catalogue';
import { prepareReport } from './lay-out';
import { readersOf, seenBy } from './views';

const group = (name, grant) => ({ name, members: [`group:${name}`], grants: [grant] });
const MANAGERS = group('managers', { view: '*' });

const customer = {
  name: 'customer',
  fields: ['name', 'rating'].map((name) => ({ name, type: 'text' })),
  accessGroups: [MANAGERS, group('staff', { view: ['name'] })],
};

const order = {
  name: 'order',
  fields: [
    { name: 'title', type: 'text' },
    { name: 'customer', type: 'reference', to: 'customer' },
    { name: 'due', type: 'date' },
    { name: 'seen', type: 'datetime' },
    { name: 'reason', type: 'text', shownWhen: 'F["due"] = NULL' },
    {
      name: 'items',
      type: 'lines',
      fields: [
        { name: 'text', type: 'text' },
        { name: 'price', type: 'decimal', unit: '€' },
      ],
    },
    { name: 'papers', type: 'file' },
  ],
  sections: [
    { name: 'dates', fields: ['due', 'seen'] },
    { name: 'excuses', fields: ['reason'] },
    { name: 'goods', fields: ['items'] },
  ],
  accessGroups: [MANAGERS, group('staff', { view: '*', except: ['items.price'] })],
};

const common = { status: 'active', createdBy: 'ann', updatedAt: NOW };
const ACME = { ...common, id: 'c', type: 'customer', fields: { name: 'Acme', rating: 'Poor' } };
const items = ['12345.10', '0.20'].map((price) => ({ _id: price, text: 'Bolts', price }));
const fields = { title: 'One', customer: 'c', due: '2027-04-03', seen: NOW, reason: 'Old', items };
const ORDER = { ...common, id: 'o', type: 'order', fields };

function layOutFor(user, blocks?, { locale = 'en', variables = undefined } = {}) {
  const plain = appOf({ ...order, reports: blocks ? [{ name: 'own', blocks }] : [] }, customer);
  const app = { ...plain, definition: { ...plain.definition, reportStyle: { locale, fonts: [] } } };
  const source = { ...seenBy(app, [user], ORDER), app, user, variables, timezone: app.timezone };
  const load = async () => seenBy(app, [user], ACME);
  return prepareReport(reportNamed(app.types.get('order')), { ...source, now: NOW }, load);
}

function wordsOf({ parts }) {
  const cellsOf = (part) => [...(part.rows ?? []).flat(), ...(part.totals ?? [])];
  return parts
    .map(
      (part) =>
        part.text ??
        (cellsOf(part)
          .map((it) => it.text)
          .join('|') ||
          part.kind),
    )
    .map((it) => it.replace(/\s/g, ' '));
}

test("the default report follows the form, in the app's language and time zone", async () => {
  const layout = await layOutFor(mia, undefined, { locale: 'de' });
  expect(layout.title).toBe('One');
  expect(wordsOf(layout)).toEqual([
    'Acme',
    'Dates',
    expect.stringMatching(/^3. Apr. 2027\|4. Apr. 2027, 0?0:30 MESZ$/),
    'Goods',
    'Bolts|12.345,10 €|Bolts|0,20 €',
  ]);
});

test('G6: what reads a hidden value is left out, and not printed as if that were empty', async () => {
  const blocks = [
    { block: 'text', text: 'For {{REF["customer"].F["name"]}}' },
    { block: 'heading', text: 'Costs' },
    { block: 'text', text: 'In all {{SUM(L["items"][*].F["price"])}}' },
    { block: 'text', text: 'Trusted', when: 'REF["customer"].F["rating"] <> "Good"' },
    { block: 'heading', text: 'Items' },
    { block: 'table', field: 'items', totals: ['items.price'] },
  ];
  expect(wordsOf(await layOutFor(ann, blocks))).toEqual(['For Acme', 'Items', 'Bolts|Bolts']);
  expect(wordsOf(await layOutFor(mia, blocks)).slice(1)).toEqual([
    'Costs',
    'In all 12345.3',
    'Trusted',
    'Items',
    'Bolts|12,345.10 €|Bolts|0.20 €|Total|12,345.30 €',
  ]);
});

test('a text with a variable needs a rule that has set it, and no page is left empty', async () => {
  const pageBreak = { block: 'pageBreak' };
  const blocks = [
    { block: 'text', text: 'Hello' },
    pageBreak,
    { block: 'text', text: 'Sign at {{V["link"]}}' },
    pageBreak,
  ];
  const variables = new Map([['link', 'here']]);
  expect(wordsOf(await layOutFor(mia, blocks))).toEqual(['Hello']);
  expect(wordsOf(await layOutFor(mia, blocks, { variables }))).toEqual([
    'Hello',
    'pageBreak',
    'Sign at here',
  ]);
});

describe("G6: a saved file's readers", () => {
  function pathsFor(change, document) {
    const app = appOf({ ...order, ...change }, customer);
    const { views, users } = readersOf(app, ORDER, 'papers', () => undefined);
    const seen = document === ORDER ? seenBy(app, [], ORDER, views) : seenBy(app, users, document);
    return [...(seen?.view ?? [])];
  }

  test('bound it by what they see in any status in which they see the file', () => {
    const statuses = [{ name: 'active' }, { name: 'closed' }];
    const later = group('staff', { statuses: ['closed'], view: ['title', 'papers'] });
    expect(pathsFor({ statuses, accessGroups: [MANAGERS, later] }, ORDER)).toEqual([
      'title',
      'papers',
    ]);
  });

  test('bound what it takes from a related document, of which a visitor sees nothing', () => {
    expect(pathsFor({ accessGroups: [MANAGERS] }, ACME)).toEqual(['name', 'rating']);
    expect(pathsFor({}, ACME)).toEqual(['name']);
    const rules = [{ rule: 'addVisitor', accessGroups: ['staff'], as: 'link' }];
    const actions = [{ name: 'invite', from: { active: ['managers'] }, rules }];
    expect(pathsFor({ actions }, ACME)).toEqual([]);
  });
});

test.each([
  [{ block: 'fields', fields: ['items'] }, 'blocks[0].fields[0]: There is no field of one value'],
  [{ block: 'table', field: 'items', totals: ['items.text'] }, 'no printed column of numbers'],
  [{ block: 'photos', field: 'papers' }, 'There is no photo field named "papers"'],
  [{ block: 'text', text: '{{SECRET["key"]}}' }, 'reports.own.blocks[0].text'],
  [{ block: 'logo', when: 'F["nothing"] = 1' }, 'reports.own.blocks[0].when'],
])('publishing refuses the block %j', (block, message) => {
  const reports = [{ name: 'own', blocks: [block] }];
  expect(() => appOf({ ...order, reports }, customer)).toThrow(message);
});

test.each([
  [{ rule: 'renderPdf', report: 'other' }, 'There is no report named "other"'],
  [{ rule: 'savePdf', field: 'title' }, 'Title is not a file field'],
  [{ rule: 'generateReport' }, 'needs a field or a variable'],
  [{ rule: 'sendEmail', to: 'ann', reports: [{ report: 'other' }] }, 'no report named "other"'],
])('publishing refuses the rule %j', (rule, message) => {
  const actions = [{ name: 'go', from: { active: ['staff'] }, rules: [rule] }];
  expect(() => appOf({ ...order, actions }, customer)).toThrow(message);
});
