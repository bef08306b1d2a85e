import { asList } from '../expressions/convert';
import { expression, nestedRules, variableName } from '../model/settings';
import { defineRule } from './rule';

export const loop = defineRule({
  label: 'Loop',
  category: 'Logic',
  summary: 'Runs its rules for each item of a list, such as lines or the result of a query.',
  settings: {
    over: expression.describe('The list.'),
    as: variableName
      .optional()
      .describe(
        'A variable that holds the item too, for where an inner rule has an `ITEM` of its own.',
      ),
    rules: nestedRules.describe('These run once for each item, which they read as `ITEM`.'),
  },
  async run(rule, context) {
    for (const item of asList(await context.evaluate(rule.over))) {
      await context.step();
      if (rule.as) context.variables.set(rule.as, item);
      await context.withItem(item, () => context.runRules(rule.rules));
    }
  },
});
