import { evaluateAll } from '../engine/effects';
import { scriptNamed } from '../model/app';
import { pick } from '../model/change';
import { expressions, scriptName, variableName } from '../model/settings';
import { performScript } from '../scripts/perform';
import { defineRule } from './rule';

export const runScript = defineRule({
  label: 'Run Script',
  category: 'Automation',
  summary: "Runs one of the app's `scripts` on the server, in this transaction.",
  reachesOut: true,
  settings: {
    script: scriptName.describe('The script to run.'),
    parameters: expressions.default({}).describe('What the script reads as `docket.parameters`.'),
    as: variableName.optional().describe('The variable that gets what the script returns.'),
  },
  onDevice: () => 'stop',
  check(rule, checker) {
    const known = checker.app.scripts.get(rule.script)?.parameters;
    checker.at('parameters').knowsParameters(rule.parameters, known);
  },
  async run(rule, context) {
    const { name, code, parameters: names } = scriptNamed(context.run.app, rule.script);
    const parameters = pick(await evaluateAll(context, rule.parameters), names);
    const result = await performScript(context, { code, parameters, site: `script ${name}` });
    if (rule.as) context.variables.set(rule.as, result);
  },
});
