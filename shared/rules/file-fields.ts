import * as z from 'zod';
import type { Context } from '../engine/context';
import { assignFields } from '../engine/documents';
import { filesOf, type FileValue } from '../files/file';
import type { Tree } from '../publish/check-rules';
import type { Checker } from '../publish/checker';

// What the rules that name a file field have in common.

export const keepOthers = z
  .boolean()
  .default(true)
  .describe("Keeps the field's other files. One of the same name is replaced either way.");

export function checkFileField(rule: { field?: string }, checker: Checker, { type }: Tree): void {
  const field = type?.fields.get(rule.field ?? '');
  if (field && field.type !== 'file') {
    checker.at('field').report(`${field.label} is not a file field`);
  }
}

export function saveInField(
  context: Context,
  rule: { field: string; keepOthers: boolean },
  file: FileValue,
): Promise<void> {
  const held = rule.keepOthers ? filesOf(context.document.fields[rule.field]) : [];
  const others = held.filter(({ name }) => name !== file.name);
  return assignFields(context, { [rule.field]: [...others, file] });
}
