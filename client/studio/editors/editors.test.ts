import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { reviewDraft } from '#shared/draft/review';
import { bindFilter } from '#shared/filters/bind';
import { typeNamed } from '#shared/model/app';
import { SYSTEM_USER } from '#shared/model/user';
import { surroundingsOf } from '#shared/publish/check-rules';
import { Checker } from '#shared/publish/checker';
import { METHODS } from '#shared/scripts/api';
import { FACTS } from '#shared/scripts/facts';
import sample from '../../../examples/inspections.json';
import { offerAt } from './completion';
import { conditionsOf, sourceOf } from './filter-rows';
import type { Mode } from './highlight';
import { mockScope } from './mock';
import { check, previewOf } from './preview';
import { kindOf, KINDS, nextRuns } from './schedule-kinds';
import { MEMBERS } from './script-api';
import { filterSource } from './spelling';
import { vocabularyOf } from './vocabulary';

const { app } = reviewDraft(JSON.parse(JSON.stringify(sample)));
const type = typeNamed(app, 'inspection');
const situation = {
  app,
  around: surroundingsOf({ place: 'vetoable', type }),
  variables: ['found'],
};
const vocabulary = vocabularyOf(situation);
const now = Date.parse('2027-04-03T08:00:00Z');
const scope = mockScope(app, type, SYSTEM_USER, now);

describe('completion', () => {
  /** The source once the first offer at the bar is taken. */
  function completed(marked: string, mode: Mode = 'expression') {
    const source = marked.replace('|', '');
    const offer = offerAt(source, marked.indexOf('|'), mode, vocabulary);
    return offer && source.slice(0, offer.from) + offer.words[0]?.text + source.slice(offer.to);
  }

  test.each([
    ['fences|', 'F["fencing"]'],
    ['1 + F["to|"] + 2', '1 + F["total"] + 2'],
    ['REF["site"].F["ci|', 'REF["site"].F["city"]'],
    ['SUM(repair|)', 'SUM(L["defects"][*].F["hours"])'],
    ['F["priority"] = "urg|', 'F["priority"] = "urgent"'],
    ['fou|', 'V["found"]'],
    ['round|', 'ROUND()'],
  ])('%s becomes %s', (marked, wanted) => expect(completed(marked)).toBe(wanted));

  test('in a template, only between braces', () => {
    expect(completed('The total|', 'template')).toBeUndefined();
    expect(completed('It is {{total|', 'template')).toBe('It is {{F["total"]');
  });

  test('offers nothing that publishing would refuse', () => {
    const paths = vocabulary.filter(({ group }) => !/^(Functions|Keywords)/.test(group));
    const refused = paths.filter(({ text }) => check(text, 'expression', situation).problems[0]);
    expect(refused).toEqual([]);
  });

  test("knows all of a script's API", () => {
    const real = [...Object.keys(METHODS), ...Object.keys(FACTS), 'parameters'];
    expect(Object.keys(MEMBERS).sort()).toEqual(real.sort());
  });
});

test('mock values follow references and fill lines', () => {
  const source = '{{REF["site"].F["city"]}}: {{SUM(L["defects"][*].F["price"])}}';
  expect(previewOf(source, 'template', scope)).toBe('Sample city: 25');
});

describe('filters', () => {
  const SHOWN = [
    'status = "planned" AND total > -12.50',
    'due < TODAY() + 7 or inspector = USER["name"]',
    'unsafe = true AND notes != NULL AND defects = NULL',
    'priority IN ("low", "urgent")',
    'CONTAINS(notes, "{{F["measures"]}}") OR createdAt >= "2027-01-01"',
  ];

  test.each(SHOWN)('%s means the same as rows, and as sent to be counted', (source) => {
    const bound = bindFilter(source, type, scope);
    const conditions = conditionsOf(source, type);
    expect(conditions && bindFilter(sourceOf(conditions, type), type, scope)).toEqual(bound);
    expect(bindFilter(filterSource(bound), type, scope)).toEqual(bound);
  });

  test.each([
    'status = "planned" AND (total > 1 OR unsafe = TRUE)',
    'NOT unsafe',
    'notes = feedback',
    'gone = 1',
    'notes = "a {{F["notes"]}} b"',
    'total >',
  ])('%s stays text', (source) => expect(conditionsOf(source, type)).toBeUndefined());

  test.each(['=', '<>', 'contains'])('a row with %s and no value is a fault', (operator) => {
    const source = sourceOf(
      { join: 'and', rows: [{ field: 'notes', operator, values: [''] }] },
      type,
    );
    expect(() => bindFilter(source, type, scope)).toThrow('A value is missing here.');
  });

  test('whatever is typed as a value stays a value', () => {
    const texts = fc.string({ unit: fc.constantFrom(...'"\'\\{}nu A='), minLength: 1 });
    const property = fc.property(texts, texts, (first, second) => {
      const rows = [first, second].map((it) => ({ field: 'notes', operator: '=', values: [it] }));
      expect(conditionsOf(sourceOf({ join: 'and', rows }, type), type)?.rows).toEqual(rows);
    });
    fc.assert(property, { seed: 4, numRuns: 500 });
  });
});

describe('schedules', () => {
  const documents = scope.document ? [scope.document] : [];
  const outlook = () => ({ checker: new Checker(app), type, documents, timezone: 'UTC', now });

  test.each(Object.entries(KINDS))('a new one of the kind %s has a next run', (kind, { blank }) => {
    const schedule = kind === 'field' ? { field: 'due', after: 'P1D' } : blank;
    expect(kindOf(blank)).toBe(kind);
    expect(nextRuns(schedule, outlook())?.[0]).toBeGreaterThan(now);
  });

  test('a faulty one has none', () => {
    const faulty = [{ every: 'PT0M' }, { every: 'PTM' }, { cron: '* *' }, { yearly: '02-31' }];
    for (const it of faulty) {
      expect(nextRuns(JSON.parse(JSON.stringify(it)), outlook())).toBeUndefined();
    }
  });
});
