import { assignFields, evaluateFields } from '../engine/documents';
import { expression, ownField } from '../model/settings';
import { defineRule, WITH_DOCUMENT } from './rule';

export const setField = defineRule({
  label: 'Set Field Value',
  category: 'Documents',
  summary: 'Sets a field of the document to the result of an expression.',
  places: WITH_DOCUMENT,
  settings: {
    field: ownField.describe('The field to set.'),
    value: expression.describe('Its new value. A number is rounded to fit.'),
  },
  // What a vetoable trigger sets is part of the write that fired it.
  causes: ({ field }, { place, type }) =>
    type && place !== 'vetoable' ? [['update', type.name, field]] : [],
  async run({ field, value }, context) {
    const { run, document } = context;
    // A device can pass over a field that it will never show.
    if (run.host.blindSpots?.field(document, field)) return;
    const values = await evaluateFields(context, run.typeOf(document), { [field]: value });
    await assignFields(context, values);
  },
});
