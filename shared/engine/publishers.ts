import { quoted } from '../expressions/syntax/quoted';
import { isDerived, type Field } from '../fields/field';
import { loosely } from '../filters/keys';
import type { DocumentType } from '../model/app';
import type { Values } from '../model/document';
import { Refusal } from '../model/problem';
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
  const fields = [...type.fields.values()].filter((field) => !isDerived(field));
  const lacking = fields.filter(({ name }) => !Object.hasOwn(item, name));
  const namesakes = new Map<string, string>();
  for (const name of Object.keys(item)) {
    const meant = type.fields.has(name) ? [name] : fieldsMeantBy(name, lacking);
    for (const field of meant) {
      const rival = namesakes.get(field);
      if (rival !== undefined) {
        const message = `Both "${rival}" and "${name}" could fill "${field}". Set the rule's fields.`;
        throw new Refusal('failed', message);
      }
      namesakes.set(field, name);
    }
    if (meant.length > 1) {
      throw new Refusal('failed', `"${name}" could fill several fields. Set the rule's fields.`);
    }
  }
  return Object.fromEntries(
    fields.flatMap(({ name }) => {
      const namesake = namesakes.get(name);
      return namesake === undefined ? [] : [[name, `ITEM[${quoted(namesake)}]`]];
    }),
  );
}

/** As in an import, a heading may be a field's name or its label, however it is spelled. */
function fieldsMeantBy(name: string, fields: readonly Field[]): string[] {
  // Another Docket's `_id` and `_status` are no fields.
  const spelling = fields.length === 0 || name.startsWith('_') ? '' : loosely(name);
  if (spelling === '') return [];
  const named = fields.filter((field) => loosely(field.name) === spelling);
  const meant = named.length > 0 ? named : fields.filter((it) => loosely(it.label) === spelling);
  return meant.map((field) => field.name);
}
