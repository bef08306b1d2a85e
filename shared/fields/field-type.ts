import type { Json } from '../model/document';
import type { FieldDefinition } from './definition';

/** Says what a value should have been. It never quotes the value, which may be a hidden one. */
export class BadValue extends Error {}

export interface FieldType<Definition extends FieldDefinition = FieldDefinition> {
  readonly label: string;
  /** What `min` and `max` bound. A type without this takes neither. */
  readonly bounds?: 'value' | 'length' | 'files';
  /** Turns a value that is not null into its one stored form, or throws `BadValue`. */
  parse(input: Json, field: Definition, timezone: string): Json;
  /** Joins two different edits of one value. Undefined means that they clash. */
  merge?(base: Json, mine: Json, theirs: Json): Json | undefined;
}
