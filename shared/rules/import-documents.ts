import * as z from 'zod';
import { ownField, typeName } from '../model/settings';
import { checkOnce } from '../publish/check-once';
import { checkFileField } from './file-fields';
import { defineRule } from './rule';

export const importDocuments = defineRule({
  label: 'Import Documents',
  category: 'Documents',
  summary:
    "Imports a spreadsheet under the user's own rights, once, after the bulk action's documents have had their turn.",
  places: ['bulk'],
  settings: {
    type: typeName.optional().describe('What the rows become, if not documents of this type.'),
    key: z.string().optional().describe('The field by which a row finds its document.'),
    field: ownField
      .optional()
      .describe('The file field whose files are imported. Without it, the user supplies a file.'),
  },
  check(rule, checker, tree) {
    checkOnce(rule, checker, tree);
    const type = rule.type === undefined ? tree.type : checker.app.types.get(rule.type);
    if (type) checker.at('key').knows('field', rule.key, type.fields.keys());
    checkFileField(rule, checker, tree);
  },
  // The queue does the work, for the run as a whole.
  run: async () => undefined,
});
