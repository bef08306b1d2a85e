import * as z from 'zod';
import type { Context } from '../engine/context';
import { assignFields } from '../engine/documents';
import { makeReport } from '../engine/reports';
import { filesOf, type FileValue } from '../files/file';
import { ownField, variableName } from '../model/settings';
import type { Tree } from '../publish/check-rules';
import type { Checker } from '../publish/checker';
import { reportOrder } from '../reports/settings';
import { defineRule, WITH_DOCUMENT } from './rule';

export const keepOthers = z
  .boolean()
  .default(true)
  .describe("Keeps the field's other files. One of the same name is replaced either way.");

export const generateReport = defineRule({
  label: 'Generate Report',
  category: 'Documents',
  summary:
    'Makes a PDF, Word, Excel or HTML file of the document on the server, for a field or a variable. With a photo still on its way, the action is refused.',
  places: WITH_DOCUMENT,
  settings: {
    ...reportOrder.shape,
    field: ownField.optional().describe('The file field that is to hold it, if any.'),
    keepOthers,
    as: variableName.optional().describe('The variable that gets the file, in a list.'),
  },
  onDevice: () => 'stop',
  check(rule, checker, tree) {
    checkFileField(rule, checker, tree);
    if (!rule.field && !rule.as) checker.at('field').report('The file needs a field or a variable');
  },
  async run(rule, context) {
    const file = await makeReport(context, rule);
    if (rule.as) context.variables.set(rule.as, [file]);
    if (rule.field) await saveInField(context, { ...rule, field: rule.field }, file);
  },
});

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
