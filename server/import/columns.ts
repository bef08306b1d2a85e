import { isDerived, type Field } from '#shared/fields/field';
import { alphabeticalKey } from '#shared/filters/keys';
import type { DocumentType } from '#shared/model/app';
import { Refusal } from '#shared/model/problem';
import { notationOf, type Hints, type Notation } from './notation';
import { quoted, type HeaderScore, type Row } from './table';

export interface Column {
  readonly index: number;
  readonly heading: string;
  readonly field: Field;
  readonly notation?: Notation;
}

/** What a header says about the rows below it. */
export interface Layout {
  readonly header: Row;
  /** Those that are written, and the key even if it is not. */
  readonly columns: readonly Column[];
  readonly key?: Column;
  readonly ignored: readonly string[];
}

/** `Due date`, `DUE_DATE` and `dueDate` are one name. */
function loosely(text: string): string {
  return alphabeticalKey(text).replace(/[^\p{L}\p{N}]/gu, '');
}

/** Finds fields by name or label. An exact spelling goes before a loose one. */
function finderFor(type: DocumentType): (text: string) => Field[] {
  const fields = [...type.fields.values()].filter((field) => !field.columns);
  const spellings = fields.map((field) => [field.name, field.label].map(loosely));
  return (text) => {
    const exact = fields.find((field) => field.name === text);
    if (exact) return [exact];
    const labelled = fields.filter((field) => field.label === text);
    const loose = loosely(text);
    if (labelled.length > 0 || loose === '') return labelled;
    return fields.filter((_field, index) => spellings[index]?.includes(loose));
  };
}

export function headerScoreFor(type: DocumentType): HeaderScore {
  const find = finderFor(type);
  return (cells) => new Set(cells.flatMap((cell) => find(cell).slice(0, 1))).size;
}

export function layoutOf(
  type: DocumentType,
  header: Row | undefined,
  { key: keyName, ...hints }: Hints & { readonly key?: string },
): Layout {
  if (!header) {
    const labels = [...type.fields.values()].map((field) => field.label).join(', ');
    throw new Refusal('invalid', `The file has no header row that names any of: ${labels}.`);
  }
  const find = finderFor(type);
  const keyField = keyName === undefined ? undefined : onlyOne(find(keyName), keyName);
  if (keyName !== undefined && !keyField) {
    const message = `${type.label} has no field named ${quoted(keyName)} that can be a key.`;
    throw new Refusal('invalid', message, { field: 'key' });
  }

  const columns = new Map<Field, Column>();
  const ignored: string[] = [];
  for (const [index, heading] of header.cells.entries()) {
    const field = onlyOne(find(heading), heading);
    if (!field || (isDerived(field) && field !== keyField)) {
      if (heading !== '') ignored.push(heading);
      continue;
    }
    const twin = columns.get(field);
    if (twin) {
      const message = `The columns ${quoted(twin.heading)} and ${quoted(heading)} both stand for ${field.label}. Remove or rename one.`;
      throw new Refusal('invalid', message, { field: field.name });
    }
    columns.set(field, { index, heading, field, notation: notationOf(field, heading, hints) });
  }

  const key = keyField && columns.get(keyField);
  if (keyField && !key) {
    const message = `The header in row ${header.number} has no column for the key, ${keyField.label}.`;
    throw new Refusal('invalid', message, { field: 'key' });
  }
  return { header, columns: [...columns.values()], key, ignored };
}

function onlyOne(fields: readonly Field[], text: string): Field | undefined {
  if (fields.length <= 1) return fields[0];
  const names = fields.map(({ name }) => name).join(' or ');
  throw new Refusal('invalid', `${quoted(text)} could be ${names}. Write one of those names.`);
}
