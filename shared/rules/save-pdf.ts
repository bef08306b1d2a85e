import { makeReport } from '../engine/reports';
import { ownField } from '../model/settings';
import { report, view } from '../reports/settings';
import { checkFileField, keepOthers, saveInField } from './file-fields';
import { defineRule, WITH_DOCUMENT } from './rule';

export const savePdf = defineRule({
  label: 'Save PDF',
  category: 'Documents',
  summary:
    'Makes a PDF of the document on the server and puts it in a file field, as part of the transaction. With a photo still on its way, the action is refused.',
  places: WITH_DOCUMENT,
  settings: {
    report,
    field: ownField.describe('The file field that is to hold it.'),
    view,
    keepOthers,
  },
  onDevice: () => 'stop',
  check: checkFileField,
  async run(rule, context) {
    await saveInField(context, rule, await makeReport(context, { ...rule, format: 'pdf' }));
  },
});
