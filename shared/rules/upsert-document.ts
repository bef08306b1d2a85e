import * as z from 'zod';
import {
  createDocument,
  evaluateFields,
  readDocument,
  selectDocuments,
  updateDocument,
} from '../engine/documents';
import { DocumentValue } from '../expressions/values';
import { equals } from '../filters/filter';
import { typeNamed } from '../model/app';
import { Refusal } from '../model/problem';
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
  check({ key, fields }, checker) {
    checker.at('key').knows('field in `fields`', key, Object.keys(fields));
  },
  async run(rule, context) {
    const type = typeNamed(context.run.app, rule.type);
    const values = await evaluateFields(context, type, rule.fields);
    const [field, key = null] = [type.fields.get(rule.key), values[rule.key]];
    if (!field || key === null) throw new Refusal('failed', `${context.place} has an empty key.`);

    const where = equals({ field: field.name, kind: field.kind }, key);
    const [found, other] = await selectDocuments(context, { type: type.name, where, limit: 2 });
    if (other) throw new Refusal('failed', `${context.place} found two documents with its key.`);
    if (found) await updateDocument(context, found.id, values);
    const { id } = found ?? (await createDocument(context, type, values));
    const document = await readDocument(context, id);
    if (rule.as && document) context.variables.set(rule.as, new DocumentValue(document));
  },
});
