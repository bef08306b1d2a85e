import * as z from 'zod';
import { label, name } from '#shared/model/name-schemas';
import { hashPassword } from '../../auth/passwords';
import { addUser, changeUser } from '../../auth/users';
import { userAnswer } from '../answers';
import { FOR_ADMINS, type Api, type Services } from '../api';
import { answering, write } from '../writes';

const username = z
  .string()
  .normalize()
  .max(64)
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._@+-]*$/u,
    'A username starts with a letter or digit, and holds only those and . _ @ + -',
  );

const settings = z
  .strictObject({
    displayName: label,
    email: z.email({ pattern: z.regexes.html5Email }).max(254).nullable(),
    groups: z.array(name).max(1_000),
    admin: z.boolean(),
    active: z.boolean(),
    password: z.string(),
  })
  .partial();

const list = { summary: 'All users', response: { 200: z.object({ users: z.array(userAnswer) }) } };

const create = {
  summary: 'Add a user',
  body: settings.extend({ username, password: z.string() }),
  response: { 200: userAnswer },
};

const change = {
  summary: 'Change a user. A new password or deactivation revokes their tokens',
  params: z.object({ username: z.string() }),
  body: settings,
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
