import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compile } from 'svelte/compiler';
import { expect, onTestFinished, test } from 'vitest';
import { faultOf, readCatalog, updateCatalog } from './catalog.ts';
import { textsIn } from './extract.ts';
import { inlineTranslations } from './inline.ts';

const formsIn = (source: string, file: string) =>
  textsIn(source, file).map(({ forms }) => forms.join('|'));

test('finds what people read in a component, a sentence at a time', () => {
  const source = `
    <p class="small soft" title="close">Ask <b>an admin</b> about {name}.</p>
    <Badge tone="red" help="Try it">{isNew ? 'new' : 'Old'}</Badge> <code>Left out</code>`;
  expect(formsIn(source, 'Some.svelte')).toEqual([
    'close',
    'Ask {0} about {1}.',
    'an admin',
    'Try it',
    'new',
    'Old',
  ]);
});

test('leaves out what is for machines', () => {
  const source = `
    type Shelf = 'Documents';
    send('/users', { method: 'POST', headers: { Accept: 'Some thing' }, kind: 'in_progress' });
    if (key === 'Escape' || ['Delete'].includes(key)) console.log('Not for users');
    // Not translated.
    const name = 'Android phone';`;
  expect(formsIn(source, 'some.ts')).toEqual([]);
});

test('a rewritten module speaks each language, and keeps a translation as text', () => {
  const source =
    "export default [`Ask ${'An admin'}`, plural(2, '# line', '# lines'), /* text keys */ { Kind: 1 }, 'Unknown'];";
  const dutch = new Map([
    ['Ask {0}', ['`${ x }` \\ {0}']],
    ['An admin', ['Een beheerder']],
    ['# line', ['# rij', '# rijen']],
    ['Kind', ['Soort']],
  ]);
  const code = inlineTranslations(source, 'some.ts', new Map([['nl', dutch]]), 'runtime');
  const body = code.replace(/^import.*?;export default/, 'return');
  const run = (language: string) =>
    new Function('__language', 'plural', body)(language, (...given: unknown[]) => given.join());
  expect(run('en')).toEqual(['Ask An admin', '2,# line,# lines', { Kind: 1 }, 'Unknown']);
  expect(run('nl')).toEqual([
    '`${ x }` \\ Een beheerder',
    '2,# rij,# rijen',
    { Soort: 1 },
    'Unknown',
  ]);
});

test('a translation may move an element, and cannot add markup', () => {
  const dutch = new Map([['Ask {0} now', ['<i>Nu</i> {0}']]]);
  const source = '<p>Ask <b>{1}</b> now</p>';
  const code = inlineTranslations(source, 'Some.svelte', new Map([['nl', dutch]]), 'runtime');
  expect(code).toContain('{"<i>Nu</i> "}<b>{1}</b>{:else}');
  expect(() => compile(code, {})).not.toThrow();
});

test.each([
  [['Hello {0}'], undefined, 'No translation'],
  [['Hello {0}'], ['Hallo'], 'Other placeholders'],
  [['Hello {0}'], ['Hallo {0} {1}'], 'Other placeholders'],
  [['# line', '# lines'], ['een rij', 'rijen'], 'No # for the count'],
  [['{0} of {1}'], ['{1}: {0}'], undefined],
])('%j as %j has the fault: %s', (forms, translation, fault) => {
  expect(faultOf(forms, new Map(translation ? [[forms[0], translation]] : []))).toBe(fault);
});

test('an update keeps translations, adds new texts and drops old ones', () => {
  const folder = mkdtempSync(join(tmpdir(), 'docket-texts-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'screens.po');
  writeFileSync(path, 'msgid "Yes"\nmsgstr "Ja"\n\nmsgid "Gone"\nmsgstr "Weg"\n');
  const entries = ['Yes', 'No'].map((it) => ({
    forms: [it],
    files: new Set(['a.ts']),
    values: [],
  }));
  updateCatalog(path, 'nl', entries);
  expect([...readCatalog(path)]).toEqual([['Yes', ['Ja']]]);
  expect(readFileSync(path, 'utf8')).toContain('msgid "No"\nmsgstr ""');
});
