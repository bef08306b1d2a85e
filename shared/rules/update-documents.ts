import { evaluateFields, readDocument, selectDocuments, updateDocument } from '../engine/documents';
import { DocumentValue } from '../expressions/values';
import { assignments, filter, typeName } from '../model/settings';
import { defineRule } from './rule';

export const updateDocuments = defineRule({
  label: 'Update Documents',
  category: 'Documents',
  summary: 'Sets fields on each document that a filter selects. `ITEM` is the one being changed.',
  settings: {
    type: typeName.describe('The type of the documents.'),
    filter: filter.describe('Which to change. An empty filter selects them all.'),
    fields: assignments.describe('The new values. `F` is still the running document.'),
  },
  causes: ({ type, fields }) => [['update', type, ...Object.keys(fields)]],
  async run(rule, context) {
    for (const { id } of await selectDocuments(context, rule)) {
      // The triggers of an earlier document may have changed or deleted this one.
      const document = await readDocument(context, id);
      if (!document) continue;
      const values = await context.withItem(new DocumentValue(document), () =>
        evaluateFields(context, context.run.typeOf(document), rule.fields),
      );
      await updateDocument(context, id, values);
    }
  },
});
