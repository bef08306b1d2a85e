import * as z from 'zod';
import { hashPassword } from '../../auth/passwords';
import { username, userSettings } from '../../auth/user-schemas';
import { addUser, changeUser } from '../../auth/users';
import { userAnswer } from '../answers';
import { FOR_ADMINS, type Api, type Services } from '../api';
import { answering, write } from '../writes';

const list = { summary: 'All users', response: { 200: z.object({ users: z.array(userAnswer) }) } };

const create = {
  summary: 'Add a user',
  body: userSettings.extend({ username, password: z.string() }),
  response: { 200: userAnswer },
};

const change = {
  summary: 'Change a user. A new password or deactivation revokes their tokens',
  params: z.object({ username: z.string() }),
  body: userSettings,
  response: { 200: userAnswer },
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
      return answering((transaction) => addUser(transaction, username, { ...given, passwordHash }));
    }),
  );

  api.patch('/users/:username', { config, schema: change }, ({ caller, params, body }, reply) =>
    write(core, reply, async () => {
      const { password, ...given } = body;
      const passwordHash = password === undefined ? undefined : await hashPassword(password);
      return answering((transaction) =>
        changeUser(transaction, params.username, { ...given, passwordHash }, caller.tokenId),
      );
    }),
  );
}
