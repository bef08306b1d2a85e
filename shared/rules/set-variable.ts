import { expression, variableName } from '../model/settings';
import { defineRule } from './rule';

export const setVariable = defineRule({
  label: 'Set Variable',
  category: 'Logic',
  summary: 'Keeps the result of an expression for later rules, as `V["name"]`.',
  settings: {
    name: variableName.describe('The variable to set.'),
    value: expression.describe('Its new value.'),
  },
  async run({ name, value }, context) {
    context.variables.set(name, await context.evaluate(value));
  },
});
