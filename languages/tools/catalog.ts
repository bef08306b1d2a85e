import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { po, type GetTextTranslation } from 'gettext-parser';
import { LANGUAGES } from '../../client/language/languages.ts';

/** `screens` are built into the client's code. `sentences` are looked up as they are shown. */
export type Domain = 'screens' | 'sentences';

/** The forms of each translation, by the first English form. */
export type Catalog = ReadonlyMap<string, readonly string[]>;

/** A text that a catalog should have. */
export interface Entry {
  readonly forms: readonly string[];
  readonly files: Set<string>;
  /** The code behind each placeholder, as a hint. */
  readonly values: readonly string[];
}

export const TRANSLATED = Object.keys(LANGUAGES).filter((code) => code !== 'en');

export function catalogPath(language: string, domain: Domain): string {
  return `languages/${language}/${domain}.po`;
}

function parse(path: string): ReturnType<typeof po.parse> {
  return po.parse(existsSync(path) ? readFileSync(path) : '', { defaultCharset: 'utf-8' });
}

/** Holds only what is finished: no text with an empty form, and none that is marked fuzzy. */
export function readCatalog(path: string): Catalog {
  const finished = Object.values(parse(path).translations[''] ?? {}).filter(
    ({ msgid, msgstr, comments }) =>
      msgid && msgstr.every(Boolean) && !comments?.flag?.includes('fuzzy'),
  );
  return new Map(finished.map(({ msgid, msgstr }) => [msgid, msgstr]));
}

/** Makes a catalog list just these texts. It keeps their translations and translators' notes. */
export function updateCatalog(path: string, language: string, entries: readonly Entry[]): void {
  const { headers, translations } = parse(path);
  const known = translations[''] ?? {};
  const updated = entries.map(({ forms, files, values }): [string, GetTextTranslation] => {
    const [msgid = '', msgid_plural] = forms;
    const { msgstr = forms.map(() => ''), comments } = known[msgid] ?? {};
    const extracted = values.map((code, index) => `{${index}}: ${code}`).join('\n');
    const notes = { ...comments, extracted, reference: [...files].join('\n') };
    return [msgid, { msgid, msgid_plural, msgstr, comments: notes } as GetTextTranslation];
  });
  const file = {
    charset: 'utf-8',
    headers: { ...headers, Language: language, 'Content-Type': 'text/plain; charset=utf-8' },
    translations: { '': Object.fromEntries(updated) },
  };
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, po.compile(file, { foldLength: 0 }));
}

function placeholdersIn(form: string): string {
  return [...new Set(form.match(/\{\w+\}/g))].sort().join(' ');
}

/** What is wrong with the translation of a text, if anything. */
export function faultOf(forms: readonly string[], catalog: Catalog): string | undefined {
  const translation = catalog.get(forms[0] ?? '');
  if (!translation) return 'No translation';
  if (forms.length === 1 && translation.length > 1) return 'Plural forms';
  const expected = placeholdersIn(forms.join(' '));
  if (translation.some((form) => placeholdersIn(form) !== expected)) return 'Other placeholders';
  const lacksCount = forms[1]?.includes('#') && !translation.at(-1)?.includes('#');
  return lacksCount ? 'No # for the count' : undefined;
}
