import { readdirSync, readFileSync } from 'node:fs';
import { normalizePath } from 'vite';
import * as z from 'zod';
import { fieldSchemas } from '#shared/fields/definition';
import { labelOf } from '#shared/model/names';
import { unwrapped } from '#shared/model/settings';
import { ruleTypes } from '#shared/rules/registry';
import { actsOfRoutes } from './acts.ts';
import type { Domain, Entry } from './catalog.ts';
import { textsIn } from './extract.ts';
import type { Text } from './text.ts';

const NOT_PRODUCT = /\.test\.ts$|\/testing\/|\.generated\./;

/** What these say goes to a terminal, a database or a file. */
const NEVER_SHOWN =
  /^server\/(doctor|operations|store)\/|^shared\/(reports\/(writers|words)|publish\/loops|scripts\/prelude)/;

const DESCRIBES_THE_API = /^server\/|^shared\/model\/(audit|backup|device|sign-in|test-run)/;
const SENTENCE_OR_AMOUNT = /^[^a-z].*[.?]( ?\{\d\})?$|^\{0\} [a-z]+s$/;
/** How a line starts that names an act of the audit log. */
const NAMES_AN_ACT = /\bact(:| =) [^,;{]*$/i;
const LONGEST_HINT = 60;

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => normalizePath(`${folder}/${name}`))
    .filter((file) => /\.(ts|svelte)$/.test(file) && !NOT_PRODUCT.test(file))
    .filter((file) => !NEVER_SHOWN.test(file))
    .sort();
}

/** Of the server's strings people see only sentences, acts, and the findings of an import. */
function isShown(file: string, source: string, { forms: [form = ''], start }: Text): boolean {
  const before = source.slice(0, start);
  if (NAMES_AN_ACT.test(before.slice(before.lastIndexOf('\n')))) return true;
  if (file.startsWith('server/cli/')) return false;
  const isDescription = before.trimEnd().endsWith('.describe(');
  if (isDescription) return !DESCRIBES_THE_API.test(file);
  return !/^server\/(?!import)/.test(file) || SENTENCE_OR_AMOUNT.test(form);
}

/** The studio labels a setting, and each of its choices, by its name. */
function namesIn(schema: z.core.$ZodType): string[] {
  const inner = unwrapped(schema);
  if (inner instanceof z.ZodEnum) return inner.options.map(String);
  if (inner instanceof z.ZodArray) return namesIn(inner.element);
  if (!(inner instanceof z.ZodObject)) return [];
  return Object.entries<z.ZodType>(inner.shape).flatMap(([key, it]) => {
    // The button that adds to a list of objects names one of them.
    const one = unwrapped(it) instanceof z.ZodArray ? key.replace(/s$/, '') : key;
    return [key, one, ...namesIn(it)];
  });
}

/** Every text that a catalog should have, in the order of the source. */
export async function collect(domain: Domain): Promise<Entry[]> {
  const entries = new Map<string, Entry>();
  function add(file: string, forms: readonly string[], values: readonly string[] = []): void {
    const [key = ''] = forms;
    const entry = entries.get(key) ?? { forms, values, files: new Set() };
    if (entry.forms.join() !== forms.join()) throw new Error(`${file}: "${key}" has two plurals.`);
    entries.set(key, entry);
    entry.files.add(file);
  }

  for (const file of (domain === 'screens' ? ['client'] : ['shared', 'server']).flatMap(filesIn)) {
    const source = readFileSync(file, 'utf8');
    for (const text of textsIn(source, file).filter((it) => isShown(file, source, it))) {
      const hints = text.values.map(({ start, end }) => source.slice(start, end));
      const short = hints.map((hint) => hint.replace(/\s+/g, ' ').slice(0, LONGEST_HINT).trim());
      add(file, text.forms, short);
    }
  }
  if (domain === 'sentences') {
    const schemas = {
      'shared/rules/registry.ts': [...ruleTypes.values()].map(({ schema }) => schema),
      'shared/fields/definition.ts': Object.values(fieldSchemas),
    };
    for (const [file, inFile] of Object.entries(schemas)) {
      for (const name of inFile.flatMap(namesIn)) add(file, [labelOf({ name })]);
    }
    for (const act of await actsOfRoutes()) add('server/http/audit.ts', [act]);
  }
  return [...entries.values()];
}
