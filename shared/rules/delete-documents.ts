import { deleteDocument, selectDocuments } from '../engine/documents';
import { filter, typeName } from '../model/settings';
import { defineRule } from './rule';

export const deleteDocuments = defineRule({
  label: 'Delete Documents',
  category: 'Documents',
  summary: 'Deletes each document that a filter selects.',
  settings: {
    type: typeName.describe('The type of the documents.'),
    filter: filter.describe('Which to delete. An empty filter selects them all.'),
  },
  causes: ({ type }) => [['delete', type]],
  async run(rule, context) {
    for (const { id } of await selectDocuments(context, rule)) await deleteDocument(context, id);
  },
});
