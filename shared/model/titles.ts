import type { Field } from '../fields/field';
import type { DocumentType } from './app';

export function fieldsNamed(type: DocumentType, names: readonly string[]): Field[] {
  return names.flatMap((name) => type.fields.get(name) ?? []);
}

/** A type that names no title goes by its first text or running number. */
export function titleFields(type: DocumentType): Field[] {
  if (type.definition.title.length > 0) return fieldsNamed(type, type.definition.title);
  const first = [...type.fields.values()].find((it) => ['text', 'sequence'].includes(it.type));
  return first ? [first] : [];
}
