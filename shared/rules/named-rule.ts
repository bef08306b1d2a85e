import { namedRuleName } from '../model/settings';
import { defineRule } from './rule';

export const namedRule = defineRule({
  label: 'Named Rule',
  category: 'Logic',
  summary: "Runs one of the app's `namedRules` here, with the same document and variables.",
  settings: { name: namedRuleName.describe('The named rule to run.') },
  run: ({ name }, context) => context.runRules(context.run.app.namedRules.get(name)?.rules ?? []),
});
