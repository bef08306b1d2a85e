import { createDocument as create, evaluateFields } from '../engine/documents';
import { DocumentValue } from '../expressions/values';
import { typeNamed } from '../model/app';
import { assignments, typeName, variableName } from '../model/settings';
import { defineRule } from './rule';

export const createDocument = defineRule({
  label: 'Create Document',
  category: 'Documents',
  summary: 'Creates a document in its first status, and can keep it in a variable.',
  settings: {
    type: typeName.describe('The type of the new document.'),
    fields: assignments.default({}).describe('Its values. Other fields get their defaults.'),
    as: variableName.optional().describe('The variable that gets the new document.'),
  },
  causes: ({ type }) => [['create', type]],
  async run(rule, context) {
    const type = typeNamed(context.run.app, rule.type);
    const document = await create(context, type, await evaluateFields(context, type, rule.fields));
    if (rule.as) context.variables.set(rule.as, new DocumentValue(document));
  },
});
