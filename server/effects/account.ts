import { accountFor } from '#shared/engine/accounts';
import type { AccountChange } from '#shared/model/messages';
import { hashPassword } from '../auth/passwords';
import { changeUser } from '../auth/users';
import type { Channel } from './effect';

export const changeAccount: Channel = async (_core, task) => {
  const change = task.message as AccountChange;
  const { join, leave, password } = change;
  const passwordHash = password === undefined ? undefined : await hashPassword(password);
  return async (transaction) => {
    const user = accountFor(change, transaction.config.users.get(change.username));
    const kept = user.groups.filter((group) => group !== leave);
    const groups = join === undefined || kept.includes(join) ? kept : [...kept, join];
    const isChange = passwordHash !== undefined || groups.length !== user.groups.length;
    if (isChange) await changeUser(transaction, user.username, { groups, passwordHash });
  };
};
