import { deleteDocument as remove } from '../engine/documents';
import { defineRule, IN_ACTIONS } from './rule';

export const deleteDocument = defineRule({
  label: 'Delete Document',
  category: 'Documents',
  summary: 'Deletes the document. Later rules can still read it.',
  places: [...IN_ACTIONS, 'queued'],
  settings: {},
  causes: (_rule, { type }) => (type ? [['delete', type.name]] : []),
  run: (_rule, context) => remove(context, context.document.id),
});
