import * as z from 'zod';
import type { App } from '#shared/model/app';
import type { User } from '#shared/model/user';
import { hashPassword } from '../../auth/passwords';
import { username, userSettings } from '../../auth/user-schemas';
import { addUser, changeUser } from '../../auth/users';
import { userAnswer } from '../answers';
import { FOR_ADMINS, type Api, type Services } from '../api';
import { answering, write } from '../writes';

const list = { summary: 'All users', response: { 200: z.object({ users: z.array(userAnswer) }) } };

const savedAnswer = userAnswer.extend({ warnings: z.array(z.string()).optional() });

const create = {
  summary: 'Add a user',
  body: userSettings.extend({ username, password: z.string() }),
  response: { 200: savedAnswer },
};

const change = {
  summary: 'Change a user. A new password or deactivation revokes their tokens',
  params: z.object({ username: z.string() }),
  body: userSettings,
  response: { 200: savedAnswer },
};

export function userRoutes(api: Api, { core }: Services): void {
  const config = FOR_ADMINS;

  api.get('/users', { config, schema: list }, async () => {
    const users = [...core.committer.config.users.values()];
    return { users: users.sort((a, b) => a.username.localeCompare(b.username, 'en')) };
  });

  api.post('/users', { config, schema: create }, ({ body }, reply) =>
    write(core, reply, async () => {
      const { username, password, ...given } = body;
      const passwordHash = await hashPassword(password);
      return answering(async (transaction) => {
        const user = await addUser(transaction, username, { ...given, passwordHash });
        return withWarnings(transaction.config.app, user);
      });
    }),
  );

  api.patch('/users/:username', { config, schema: change }, ({ caller, params, body }, reply) =>
    write(core, reply, async () => {
      const { password, ...given } = body;
      const passwordHash = password === undefined ? undefined : await hashPassword(password);
      const changes = { ...given, passwordHash };
      return answering(async (transaction) => {
        const user = await changeUser(transaction, params.username, changes, caller.tokenId);
        return withWarnings(transaction.config.app, user);
      });
    }),
  );
}

/** An unknown group is no error, since users may be made before the app that names it. */
function withWarnings({ version, definition }: App, user: User): User & { warnings?: string[] } {
  const warnings = user.groups
    .filter((group) => version > 0 && !definition.userGroups.includes(group))
    .map((group) => `The app has no user group named "${group}", so it gives no rights yet.`);
  return warnings.length > 0 ? { ...user, warnings } : user;
}
