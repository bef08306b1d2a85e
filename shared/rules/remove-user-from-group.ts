import { changeAccount } from '../engine/accounts';
import { expression, userGroupName } from '../model/settings';
import { defineRule } from './rule';

export const removeUserFromGroup = defineRule({
  label: 'Remove User from Group',
  category: 'Users',
  summary: 'Takes a user out of a user group, after the commit.',
  settings: {
    user: expression.describe('The username.'),
    group: userGroupName.describe('The group to leave.'),
  },
  onDevice: () => 'skip',
  run: (rule, context) => changeAccount(context, rule, { leave: rule.group }),
});
