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
    type: typeName,
    filter: filter.optional(),
    sort: sort.optional(),
    limit: z.int().positive().optional(),
    as: variableName,
  },
  async run(rule, context) {
    const documents = await selectDocuments(context, rule);
    const values = documents.map((document) => new DocumentValue(document));
    context.variables.set(rule.as, values);
  },
});
