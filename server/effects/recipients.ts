import type { User } from '#shared/model/user';
import { userNamed } from '../auth/users';
import type { Config } from '../commit/config';

/** The active users whom a username or `group:NAME` stands for. Undefined if it names nothing. */
export function usersNamed(config: Config, entry: string): User[] | undefined {
  const group = /^group:\s*(.+)$/.exec(entry)?.[1];
  if (group === undefined) {
    const user = userNamed(config, entry);
    return user && [user].filter(({ active }) => active);
  }
  if (!config.app.definition.userGroups.includes(group)) return undefined;
  return [...config.users.values()].filter(
    ({ active, groups }) => active && groups.includes(group),
  );
}
