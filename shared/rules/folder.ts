import { nestedRules } from '../model/settings';
import { defineRule } from './rule';

export const folder = defineRule({
  label: 'Folder',
  category: 'Logic',
  summary: 'Groups rules under one label and one execute condition.',
  settings: { rules: nestedRules.describe('The rules in the folder.') },
  run: (rule, context) => context.runRules(rule.rules),
});
