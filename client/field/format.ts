import { RIGHT_TO_LEFT } from '#shared/expressions/text';
import type { Field } from '#shared/fields/field';
import type { Place } from '#shared/fields/location';
import type { App, DocumentType } from '#shared/model/app';
import { linesOf, type Document, type Json } from '#shared/model/document';
import { fieldsNamed, titleFields } from '#shared/model/titles';
import type { Person } from '#shared/model/user';
import { formatCount, formatDate, formatMoment } from '../language/format';
import { plural, swapSeparators } from '../language/language';

/** Where the things that a value can point at are looked up. */
export interface Directory {
  readonly app: App;
  readonly people: ReadonlyMap<string, Person>;
  document(id: string): Document | undefined;
}

/** A draft of a new document has this much. */
type Titled = Pick<Document, 'type' | 'fields'>;

/** As in reports, a whole number of four digits is left alone: it may well be a year. */
const THOUSANDS = /(?<=^-?)(\d{5,}|\d{4}(?=[.,]))/;

/** Titles may be made of references, and references may run in a circle. */
const MAX_REFERENCES_FOLLOWED = 2;

export function nameOf(directory: Directory, username: string): string {
  return directory.people.get(username)?.displayName ?? username;
}

/** Six decimals are a hand's breadth. */
export function formatDegrees({ latitude, longitude }: Place): string {
  return [latitude, longitude].map((degrees) => Number(degrees.toFixed(6))).join(', ');
}

/** By its form, since the app may have lost the field. A list needs this before any schema. */
function formatStructure(field: Field | undefined, value: Json): string {
  if (!Array.isArray(value)) {
    const place = value as Place;
    if (!Number.isFinite(place.latitude) || !Number.isFinite(place.longitude)) return 'Unreadable';
    return formatDegrees(place) + (place.accuracy ? ` ±\u00a0${place.accuracy}\u00a0m` : '');
  }
  const items = linesOf(value);
  if (field?.type === 'photo') return plural(items.length, '# photo', '# photos');
  if (field?.type === 'signature') return plural(items.length, '# signature', '# signatures');
  const areFiles = items.every((item) => item?.hash && !item._id);
  if (areFiles) return items.map(({ name }) => name).join(', ');
  return plural(items.length, '# line', '# lines');
}

/** A value as people read it. Without a field, it is one that the app no longer has. */
export function formatValue(
  directory: Directory,
  field: Field | undefined,
  value: Json | undefined,
): string {
  const text = plainText(directory, field, value);
  const isNumber = field?.type === 'integer' || field?.type === 'decimal';
  return isNumber ? text.replace(THOUSANDS, (digits) => formatCount(BigInt(digits))) : text;
}

/** With the digits of a number as they are typed: in a title or a search it is a name, not an amount. */
export function plainText(
  directory: Directory,
  field: Field | undefined,
  value: Json | undefined,
  depth = 0,
): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value === 'object') return formatStructure(field, value);
  const text = String(value);
  switch (field?.type) {
    case 'choice':
      return field.options.find(({ name }) => name === value)?.label ?? text;
    case 'date':
      return formatDate(text);
    case 'datetime':
      return formatMoment(text);
    case 'decimal':
      return swapSeparators(text) + (field.unit ? `\u00a0${field.unit}` : '');
    case 'sequence':
      return `${field.prefix ?? ''}${text}`;
    case 'user':
      return nameOf(directory, text);
    case 'reference': {
      const target = depth < MAX_REFERENCES_FOLLOWED ? directory.document(text) : undefined;
      return target ? titleOf(directory, target, depth + 1) : 'Not available here';
    }
    default:
      return text;
  }
}

const DEFAULT_LIST_FIELDS = 3;

export function listFields(type: DocumentType): Field[] {
  if (type.definition.listFields.length > 0) return fieldsNamed(type, type.definition.listFields);
  const inTitle = titleFields(type);
  return [...type.fields.values()]
    .filter((field) => !inTitle.includes(field) && !['lines', 'longText'].includes(field.type))
    .slice(0, DEFAULT_LIST_FIELDS);
}

/** Text that runs from right to left is isolated, or it would draw the next number along. */
function joined(texts: readonly string[]): string {
  const parts = texts.filter(Boolean);
  const isolated = (text: string): string =>
    RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
  return (parts.length > 1 ? parts.map(isolated) : parts).join(' · ');
}

export function formatFields(
  directory: Directory,
  fields: readonly Field[],
  document: Titled,
): string {
  return joined(fields.map((field) => formatValue(directory, field, document.fields[field.name])));
}

export function titleOf(directory: Directory, document: Titled, depth = 0): string {
  const type = directory.app.types.get(document.type);
  if (!type) return 'Untitled';
  const textOf = (field: Field): string =>
    plainText(directory, field, document.fields[field.name], depth);
  return joined(titleFields(type).map(textOf)) || `Untitled ${type.label.toLowerCase()}`;
}
