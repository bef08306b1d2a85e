import type { ValueKind } from '../expressions/scope';
import { byName, labelOf } from '../model/names';
import type { FieldDefinition } from './definition';

/** Apart from the field types, so that a device can show a list before it has loaded those. */
const KINDS: Record<FieldDefinition['type'], ValueKind> = {
  text: 'text',
  longText: 'text',
  integer: 'integer',
  decimal: 'decimal',
  boolean: 'boolean',
  date: 'date',
  datetime: 'datetime',
  choice: 'text',
  user: 'text',
  reference: 'text',
  barcode: 'text',
  photo: 'object',
  file: 'object',
  signature: 'object',
  location: 'object',
  lines: 'lines',
  sequence: 'integer',
};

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

export function compileField(definition: FieldDefinition, parent?: string): Field {
  const columns =
    definition.type === 'lines'
      ? byName(definition.fields.map((column) => compileField(column, definition.name)))
      : undefined;
  return {
    ...definition,
    label: labelOf(definition),
    kind: KINDS[definition.type],
    path: parent ? `${parent}.${definition.name}` : definition.name,
    parent,
    columns,
  };
}

/** True of the fields that Docket fills and nobody edits. */
export function isDerived(field: Field): boolean {
  return field.computed !== undefined || field.type === 'sequence';
}
