import { changeAccount } from '../engine/accounts';
import { compileExpression } from '../expressions/compile';
import { toText } from '../expressions/values';
import { expression } from '../model/settings';
import { checkPassword } from '../model/user';
import { defineRule } from './rule';

export const setPassword = defineRule({
  label: 'Set Password',
  category: 'Users',
  summary:
    "Sets a user's password after the commit, and signs them out everywhere. It fails on an admin's account.",
  settings: {
    user: expression.describe('The username.'),
    password: expression.describe('The new password.'),
  },
  onDevice: () => 'skip',
  async run(rule, context) {
    // `evaluate` would put the value in the trace.
    const value = await context.compute((scope) =>
      compileExpression(rule.password).evaluate(scope),
    );
    const password = toText(value);
    checkPassword(password);
    context.run.secrets.add(password);
    await changeAccount(context, rule, { password });
  },
});
