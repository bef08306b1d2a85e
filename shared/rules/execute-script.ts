import { script, variableName } from '../model/settings';
import { variablesOf } from '../scripts/facts';
import { performScript } from '../scripts/perform';
import { defineRule } from './rule';

export const executeScript = defineRule({
  label: 'Execute Script',
  category: 'Automation',
  summary: 'Runs JavaScript on the server, in this transaction.',
  reachesOut: true,
  settings: {
    code: script.describe('The body of an async function. The API is on `docket`.'),
    as: variableName.optional().describe('The variable that gets what the script returns.'),
  },
  onDevice: () => 'stop',
  async run({ code, label = '', as }, context) {
    const process = context.run.app.processes.get(context.subject.process ?? '');
    const parameters = variablesOf(context, process?.parameters ?? []);
    const result = await performScript(context, { code, parameters, site: `code ${label}` });
    if (as) context.variables.set(as, result);
  },
});
