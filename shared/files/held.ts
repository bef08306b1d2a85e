import type { Field } from '../fields/field';
import { typeOfField } from '../fields/registry';
import type { DocumentType } from '../model/app';
import { linesOf, type Json, type Values } from '../model/document';
import { filesOf, type FileValue } from './file';

/** A file, and the field (`photos`) or column (`defects.photo`) that holds it. */
export interface HeldFile extends FileValue {
  readonly path: string;
}

export function holdsFiles(field: Field): boolean {
  return typeOfField(field).bounds === 'files';
}

export function filesIn(type: DocumentType, values: Readonly<Values> = {}): HeldFile[] {
  return filesAdded(type, {}, values);
}

/** The files that `after` has in a field or column where `before` does not. */
export function filesAdded(
  type: DocumentType,
  before: Readonly<Values>,
  after: Readonly<Values>,
): HeldFile[] {
  const added: HeldFile[] = [];
  for (const field of type.paths.values()) {
    const holder = field.parent ?? field.name;
    if (!holdsFiles(field) || before[holder] === after[holder]) continue;
    const known = new Set(filesAt(field, before[holder]).map(({ hash }) => hash));
    for (const file of filesAt(field, after[holder])) {
      if (!known.has(file.hash)) added.push({ ...file, path: field.path });
    }
  }
  return added;
}

function filesAt(field: Field, value: Json | undefined): FileValue[] {
  if (!field.parent) return filesOf(value);
  return linesOf(value).flatMap((line) => filesOf(line?.[field.name]));
}
