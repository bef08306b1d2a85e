import type * as z from 'zod';
import type { ValueKind } from '../expressions/scope';
import { byName, labelOf } from '../model/names';
import { columnTypes, unionOf } from './column-types';
import type { FieldType } from './field-type';
import { lines } from './lines';
import { sequence } from './sequence';

export const fieldTypes = { ...columnTypes, lines, sequence };

export const fieldDefinition = unionOf(fieldTypes);
export type FieldDefinition = z.output<typeof fieldDefinition>;

/** A field, or a column of a lines field, as the engine uses it. */
export type Field = FieldDefinition & {
  readonly label: string;
  readonly kind: ValueKind;
  /** `title`, or for a column `items.price`. */
  readonly path: string;
  /** For a column, the name of its lines field. */
  readonly parent?: string;
  readonly columns?: ReadonlyMap<string, Field>;
};

export function typeOfField(field: FieldDefinition): FieldType {
  return fieldTypes[field.type];
}

export function compileField(definition: FieldDefinition, parent?: string): Field {
  const columns =
    definition.type === 'lines'
      ? byName(definition.fields.map((column) => compileField(column, definition.name)))
      : undefined;
  return {
    ...definition,
    label: labelOf(definition),
    kind: typeOfField(definition).kind,
    path: parent ? `${parent}.${definition.name}` : definition.name,
    parent,
    columns,
  };
}

/** True of the fields whose `min` and `max` count what is in a list. */
export function isCounted(field: Field): boolean {
  return field.columns !== undefined || typeOfField(field).bounds === 'files';
}

/** True of the fields that Docket fills and nobody edits. */
export function isDerived(field: Field): boolean {
  return field.computed !== undefined || field.type === 'sequence';
}
