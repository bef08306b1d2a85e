import { variableName } from '../model/settings';
import { defineRule } from './rule';

const LENGTH = 16;

/** What is easy to misread or hard to type on a tablet. */
const AWKWARD = /[0O1Il_-]/g;

export const generatePassword = defineRule({
  label: 'Generate Password',
  category: 'Users',
  summary:
    'Puts a new password in a variable. Like a secret, it shows in no trace or filed message.',
  settings: { as: variableName.describe('The variable that gets the password.') },
  onDevice: () => 'stop',
  async run(rule, context) {
    const { run, user, documentIds, lineage } = context;
    // A device picks the id of its command, and must not get another run's password by that.
    const site = [rule, user.username, documentIds, lineage.chain];
    const password = run.server.derive(run.effectKey(site)).replace(AWKWARD, '').slice(0, LENGTH);
    run.secrets.add(password);
    context.variables.set(rule.as, password);
  },
});
