import { save } from '../engine/save';
import { defineRule } from './rule';

export const saveDocument = defineRule({
  label: 'Save Document',
  category: 'Documents',
  summary: 'Validates the document and fires its triggers now, instead of after the last rule.',
  places: ['user'],
  settings: {},
  run: (_rule, context) => save(context, context.document.id),
});
