import { isDerived } from '../fields/field';
import type { DocumentType } from '../model/app';
import type { Values } from '../model/document';
import type { Context } from './context';
import { evaluateAll } from './effects';

type Sources = Readonly<Record<string, string>>;

/** What a publisher sends of an item: the values that `fields` works out, or with none all. */
export async function valuesOf(context: Context, fields: Sources, item: Values): Promise<Values> {
  if (Object.keys(fields).length === 0) return item;
  return context.withItem(item, () => evaluateAll(context, fields));
}

/** An expression for each field that a rule may set and of which the item has a namesake. */
export function namesakesIn(type: DocumentType, item: Values): Sources {
  const names = [...type.fields.values()]
    .filter((field) => !isDerived(field) && Object.hasOwn(item, field.name))
    .map(({ name }) => name);
  return Object.fromEntries(names.map((name) => [name, `ITEM["${name}"]`]));
}
