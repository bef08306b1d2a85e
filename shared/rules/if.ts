import { condition, nestedRules } from '../model/settings';
import { defineRule } from './rule';

export const ifRule = defineRule({
  label: 'If',
  category: 'Logic',
  summary: 'Runs one list of rules if a condition is true, and another if it is not.',
  settings: {
    condition: condition.describe('Decides which list runs.'),
    then: nestedRules.describe('These run if it is true.'),
    else: nestedRules.describe('These run if it is not.'),
  },
  async run(rule, context) {
    await context.runRules((await context.test(rule.condition)) ? rule.then : rule.else);
  },
});
