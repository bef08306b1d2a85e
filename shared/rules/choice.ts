import * as z from 'zod';
import { areEqual } from '../expressions/compare';
import { expression, listOf, nestedRules } from '../model/settings';
import { defineRule } from './rule';

export const choice = defineRule({
  label: 'Choice',
  category: 'Logic',
  summary: 'Runs the first case whose `equals` is the same as `value`, or else the other rules.',
  settings: {
    value: expression.describe('What the cases are compared with.'),
    cases: listOf(
      z.strictObject({
        equals: expression.describe('The value for which this case runs.'),
        rules: nestedRules.describe('The rules of this case.'),
      }),
    ).describe('Tried in this order.'),
    else: nestedRules.describe('These run if no case does.'),
  },
  async run(rule, context) {
    const value = await context.evaluate(rule.value);
    for (const { equals, rules } of rule.cases) {
      const candidate = await context.evaluate(equals);
      const isSame = await context.compute(({ timezone }) => areEqual(value, candidate, timezone));
      if (isSame) return context.runRules(rules);
    }
    await context.runRules(rule.else);
  },
});
