import { DocumentValue } from '../expressions/values';
import { assignments, filter, typeName } from '../model/settings';
import { defineRule } from './rule';

export const updateDocuments = defineRule({
  label: 'Update Documents',
  category: 'Documents',
  summary: 'Sets fields on each document that a filter selects. `ITEM` is the one being changed.',
  settings: { type: typeName, filter, fields: assignments },
  async run(rule, context) {
    for (const { id } of await context.select(rule)) {
      // The triggers of an earlier document may have changed or deleted this one.
      const document = context.run.workspace.peek(id);
      if (!document) continue;
      const values = await context.withItem(new DocumentValue(document), () =>
        context.values(context.run.typeOf(document), rule.fields),
      );
      await context.update(id, values);
    }
  },
});
