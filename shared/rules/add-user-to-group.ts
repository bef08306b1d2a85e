import { changeAccount } from '../engine/accounts';
import { expression, userGroupName } from '../model/settings';
import { defineRule } from './rule';

export const addUserToGroup = defineRule({
  label: 'Add User to Group',
  category: 'Users',
  summary: 'Puts a user in a user group, after the commit.',
  settings: {
    user: expression.describe('The username.'),
    group: userGroupName.describe('The group to join.'),
  },
  onDevice: () => 'skip',
  run: (rule, context) => changeAccount(context, rule, { join: rule.group }),
});
