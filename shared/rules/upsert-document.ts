import * as z from 'zod';
import {
  createDocument,
  evaluateFields,
  findByKey,
  readDocument,
  updateDocument,
} from '../engine/documents';
import { DocumentValue } from '../expressions/values';
import { typeNamed } from '../model/app';
import { assignments, typeName, variableName } from '../model/settings';
import { defineRule } from './rule';

export const upsertDocument = defineRule({
  label: 'Create or Update Document',
  category: 'Documents',
  summary: 'Updates the document that has the same value in the field `key`, or else creates one.',
  settings: {
    type: typeName.describe('The type of the document.'),
    key: z.string().describe('The field that identifies it. It must be among `fields`.'),
    fields: assignments.describe('The values to set.'),
    as: variableName.optional().describe('The variable that gets the document.'),
  },
  causes: ({ type, fields }) => [
    ['create', type],
    ['update', type, ...Object.keys(fields)],
  ],
  check({ key, fields }, checker) {
    checker.at('key').knows('field in `fields`', key, Object.keys(fields));
  },
  async run(rule, context) {
    const type = typeNamed(context.run.app, rule.type);
    const values = await evaluateFields(context, type, rule.fields);
    const found = await findByKey(context, type, rule.key, values);
    if (found) await updateDocument(context, found.id, values);
    const { id } = found ?? (await createDocument(context, type, values));
    const document = await readDocument(context, id);
    if (rule.as && document) context.variables.set(rule.as, new DocumentValue(document));
  },
});
