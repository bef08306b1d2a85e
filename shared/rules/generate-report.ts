import { makeReport } from '../engine/reports';
import { ownField, variableName } from '../model/settings';
import { reportOrder } from '../reports/settings';
import { checkFileField, keepOthers, saveInField } from './file-fields';
import { defineRule, WITH_DOCUMENT } from './rule';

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
