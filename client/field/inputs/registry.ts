import type { Component } from 'svelte';
import type { columnSchemas } from '#shared/fields/definition';
import type { Field } from '#shared/fields/field';
import BooleanInput from './BooleanInput.svelte';
import ChoiceInput from './ChoiceInput.svelte';
import DateInput from './DateInput.svelte';
import type { FieldOf, InputProps } from './input';
import LazyInput from './LazyInput.svelte';
import LongTextInput from './LongTextInput.svelte';
import NumberInput from './NumberInput.svelte';
import ReferenceInput from './ReferenceInput.svelte';
import TextInput from './TextInput.svelte';
import UserInput from './UserInput.svelte';

/** Files are stored before a form names them, so their fields have a control of their own. */
type Editable = Exclude<keyof typeof columnSchemas, 'photo' | 'file' | 'signature'>;

/** The input of each field type that holds one value. A new type is added here. */
const inputs: { [Type in Editable]: Component<InputProps<FieldOf<Type>>> } = {
  text: TextInput,
  longText: LongTextInput,
  integer: NumberInput,
  decimal: NumberInput,
  boolean: BooleanInput,
  date: DateInput,
  datetime: DateInput,
  choice: ChoiceInput,
  user: UserInput,
  reference: ReferenceInput,
  location: LazyInput,
  barcode: LazyInput,
};

export function inputFor(field: Field): Component<InputProps> {
  return inputs[field.type as Editable] as Component<InputProps>;
}
