import { expression, ownField } from '../model/settings';
import { defineRule, WITH_DOCUMENT } from './rule';

export const setField = defineRule({
  label: 'Set Field Value',
  category: 'Documents',
  summary: 'Sets a field of the document to the result of an expression.',
  places: WITH_DOCUMENT,
  settings: { field: ownField, value: expression },
  async run({ field, value }, context) {
    const { run, document } = context;
    // A device can pass over a field that it will never show.
    if (run.host.blindSpots?.field(document, field)) return;
    await context.assign(await context.values(run.typeOf(document), { [field]: value }));
  },
});
