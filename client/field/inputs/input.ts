import type { Field } from '#shared/fields/field';
import type { Json } from '#shared/model/document';
import type { Control } from '../../ui/Labelled.svelte';

export type FieldOf<Type> = Extract<Field, { type: Type }>;

export interface InputProps<Of extends Field = Field> {
  field: Of;
  /** May be half-typed: whether it is acceptable is for the engine to say. */
  value: Json;
  control: Control;
  onchange: (value: Json) => void;
}
