import { defineRule } from './rule';

export const deleteDocument = defineRule({
  label: 'Delete Document',
  category: 'Documents',
  summary: 'Deletes the document. Later rules can still read it.',
  places: ['user'],
  settings: {},
  run: (_rule, context) => context.delete(context.document.id),
});
