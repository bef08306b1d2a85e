import * as z from 'zod';
import { selectDocuments } from '../engine/documents';
import { DocumentValue } from '../expressions/values';
import { filter, sort, typeName, variableName } from '../model/settings';
import { defineRule } from './rule';

export const query = defineRule({
  label: 'Query',
  category: 'Documents',
  summary: 'Keeps the documents that a filter selects in a variable, as a list.',
  settings: {
    type: typeName.describe('The type of the documents.'),
    filter: filter.optional().describe('Which to find. Without one, all are found.'),
    sort: sort.optional().describe('Their order, such as `-due,title`. Ties go by id.'),
    limit: z.int().positive().optional().describe('The most to find.'),
    as: variableName.describe('The variable that gets the list.'),
  },
  async run(rule, context) {
    const documents = await selectDocuments(context, rule);
    const values = documents.map((document) => new DocumentValue(document));
    context.variables.set(rule.as, values);
  },
});
