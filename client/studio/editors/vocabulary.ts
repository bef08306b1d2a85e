import type { Root } from '#shared/expressions/check';
import { signature } from '#shared/expressions/functions/definition';
import { FUNCTION_GROUPS } from '#shared/expressions/functions/registry';
import { PROPERTIES, USER_KEYS } from '#shared/expressions/roots';
import { quoted } from '#shared/expressions/syntax/quoted';
import type { Field } from '#shared/fields/field';
import type { App, DocumentType } from '#shared/model/app';
import { labelOf } from '#shared/model/names';
import type { Surroundings } from '#shared/publish/checker';
import { translate } from '../../language/translate.svelte';
import { filterFields } from './filter-rows';
import { bare } from './spelling';

/** Something that can be written in an expression. */
export interface Word {
  readonly group: string;
  readonly label: string;
  readonly text: string;
  /** Shown beside the label. */
  readonly detail: string;
  readonly summary?: string;
  /** How far before the end of `text` the caret belongs. */
  readonly back?: number;
}

/** All that decides what an expression may say. */
export interface Situation {
  readonly app: App;
  readonly around: Surroundings;
  readonly variables: readonly string[];
  /** In a pipeline, the values that its items are known to have. */
  readonly itemKeys?: readonly string[];
  /** For a filter, the type whose documents it selects. */
  readonly filtered?: DocumentType;
}

const OTHER_ROOTS: readonly (readonly [Root, label: string, text: string])[] = [
  ['ITEM', 'The current item', 'ITEM'],
  ['EVENT', 'A value of the event', 'EVENT[""]'],
  ['CRUD', 'The kind of change', 'CRUD'],
  ['AUDIT', 'Who changed it, and when', 'AUDIT'],
  ['SECRET', 'A secret', 'SECRET[""]'],
];

function word(group: string, label: string, text: string): Word {
  return { group, label, text, detail: text, back: text.endsWith('[""]') ? 2 : 0 };
}

function fieldWords(group: string, fields: Iterable<Field> = [], prefix = '', of = ''): Word[] {
  return [...fields].flatMap(({ name, label, columns }) => {
    if (!columns) return word(group, of + label, `${prefix}F["${name}"]`);
    const lines = `${prefix}L["${name}"]`;
    const inner = fieldWords(group, columns.values(), `${lines}[*].`, `${of}${label} › `);
    return [word(group, of + label, lines), ...inner];
  });
}

function referencedWords(app: App, fields: readonly Field[]): Word[] {
  return fields.flatMap((field) => {
    if (field.type !== 'reference') return [];
    const theirs = app.types.get(field.to)?.fields.values();
    return fieldWords('Referenced fields', theirs, `REF["${field.name}"].`, `${field.label} › `);
  });
}

function keyWords(group: string, root: string, names: readonly string[], of = ''): Word[] {
  return names.map((name) => word(group, of + labelOf({ name }), `${root}["${name}"]`));
}

function valueWords(type: DocumentType | undefined): Word[] {
  return (type ? filterFields(type) : []).flatMap(({ label, options = [] }) =>
    options.map((option) => word('Values', `${label} › ${option.label}`, quoted(option.name))),
  );
}

function functionWords(roots: ReadonlySet<Root>): Word[] {
  return Object.entries(FUNCTION_GROUPS).flatMap(([group, functions]) =>
    functions
      .filter(({ root }) => !root || roots.has(root))
      .map((it) => ({
        group: `Functions: ${translate(group).toLowerCase()}`,
        label: it.name,
        text: `${it.name}()`,
        detail: signature(it).slice(it.name.length),
        summary: translate(it.summary),
        back: Object.keys(it.parameters).length > 0 ? 1 : 0,
      })),
  );
}

export function vocabularyOf(situation: Situation): Word[] {
  const { app, around, variables, itemKeys = [], filtered } = situation;
  const { roots, line = '' } = around;
  const type = app.types.get(around.type?.name ?? '');
  const item = app.types.get(around.itemType?.name ?? '');
  const fields = [...(type?.fields.values() ?? [])];
  const properties = type ? PROPERTIES.map(({ key }) => key) : [];
  const byRoot: Partial<Record<Root, Word[]>> = {
    SRL: fieldWords('This line', type?.fields.get(line)?.columns?.values(), 'SRL.'),
    F: fieldWords('Fields', fields),
    V: variables.map((name) => word('Variables', name, `V["${name}"]`)),
    ITEM: item
      ? fieldWords('The current item', item.fields.values(), 'ITEM.', 'Item › ')
      : itemKeys.map((key) => word('The current item', key, `ITEM[${quoted(key)}]`)),
    REF: referencedWords(app, fields),
    OLD: fieldWords('Before the change', fields, 'OLD.', 'Old › '),
    NEW: fieldWords('After the change', fields, 'NEW.', 'New › '),
    DOC: keyWords('The document', 'DOC', properties),
    USER: keyWords('The user', 'USER', Object.keys(USER_KEYS), 'User › '),
  };
  return [
    ...(filtered ? filterFields(filtered) : []).map(({ name, label }) =>
      word('Fields to filter on', label, bare(name)),
    ),
    ...Object.entries(byRoot).flatMap(([root, words]) => (roots.has(root as Root) ? words : [])),
    ...OTHER_ROOTS.filter(([root]) => roots.has(root)).map(([, ...it]) => word('Others', ...it)),
    ...valueWords(filtered ?? type),
    ...['AND', 'OR', 'NOT', 'IN', 'TRUE', 'FALSE', 'NULL'].map((it) => ({
      ...word('Keywords', it, it),
      detail: '',
    })),
    ...functionWords(roots),
  ];
}

/** By label or by name. What was typed in full comes first, then what starts with it. */
export function wordsMatching(words: readonly Word[], query: string): Word[] {
  const typed = query.trim().toLowerCase();
  const parts = typed.match(/[\p{L}\d]+/gu) ?? [];
  const rankOf = ({ label, text }: Word): number => {
    const names = [label.toLowerCase(), text.toLowerCase()];
    if (names.includes(typed)) return 0;
    if (names.some((name) => name.startsWith(typed))) return 1;
    const own = names.join(' ').split(/[^\p{L}\d]+/u);
    return parts.every((part) => own.some((it) => it.startsWith(part))) ? 2 : -1;
  };
  const ranks = words.map(rankOf);
  return [0, 1, 2].flatMap((rank) => words.filter((_word, index) => ranks[index] === rank));
}
