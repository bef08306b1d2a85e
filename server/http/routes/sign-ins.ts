import type { FastifyContextConfig } from 'fastify';
import * as z from 'zod';
import { Refusal } from '#shared/model/problem';
import { listedSignIn } from '#shared/model/sign-in';
import { revokeToken, type Caller } from '../../auth/tokens';
import { existingUser } from '../../auth/users';
import type { Config } from '../../commit/config';
import { identityOf } from '../../store/identities';
import { passwordHashOf } from '../../store/passwords';
import { liveTokens } from '../../store/tokens';
import { timestamp } from '../../timestamp';
import { emptyAnswer } from '../answers';
import { AUDITED, FOR_ADMINS, type Api, type Services } from '../api';
import { answering, write } from '../writes';

const listAnswer = z.object({
  signIns: z.array(listedSignIn),
  hasPassword: z.boolean(),
  isConnected: z.boolean().describe('Whether an account at a provider is tied to this one.'),
});

interface Owner {
  readonly path: string;
  readonly whose: string;
  readonly params: z.ZodObject;
  readonly config: Record<'read' | 'write', FastifyContextConfig>;
}

const OWNERS: Owner[] = [
  { path: '/me', whose: 'your', params: z.object({}), config: { read: {}, write: AUDITED } },
  {
    path: '/users/:username',
    whose: "a user's",
    params: z.object({ username: z.string() }),
    config: { read: FOR_ADMINS, write: FOR_ADMINS },
  },
];

export function signInRoutes(api: Api, { core }: Services): void {
  const now = (): string => timestamp(core);

  for (const { path, whose, params, config } of OWNERS) {
    const list = {
      summary: `List ${whose} sign-ins and API tokens, newest first`,
      params,
      response: { 200: listAnswer },
    };
    const revoke = {
      summary: `Revoke one of ${whose} sign-ins, and close its connections`,
      params: params.extend({ id: z.string() }),
      response: { 200: emptyAnswer },
    };

    api.get(`${path}/sign-ins`, { config: config.read, schema: list }, async (request) => {
      const { reader } = core.database;
      const username = ownerOf(core.committer.config, request);
      const tokens = await liveTokens(reader, username, now());
      return {
        signIns: tokens.map((it) => ({ ...it, isCurrent: it.id === request.caller.tokenId })),
        hasPassword: (await passwordHashOf(reader, username)) !== undefined,
        isConnected: (await identityOf(reader, username)) !== undefined,
      };
    });

    api.delete(`${path}/sign-ins/:id`, { config: config.write, schema: revoke }, (request, reply) =>
      write(core, reply, () =>
        answering(async (transaction) => {
          const username = ownerOf(transaction.config, request);
          const tokens = await liveTokens(transaction.sql, username, now());
          const token = tokens.find(({ id }) => id === request.params.id);
          if (!token) throw new Refusal('not_found', 'There is no such sign-in.');
          await revokeToken(transaction, token.id);
          return {};
        }),
      ),
    );
  }
}

function ownerOf(config: Config, { caller, params }: { caller: Caller; params: object }): string {
  const { username = caller.user.username } = params as { username?: string };
  return existingUser(config, username).username;
}
