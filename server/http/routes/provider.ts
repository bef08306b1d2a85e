import * as z from 'zod';
import { providerSettings, signInWays, type ProviderSettings } from '#shared/model/sign-in';
import type * as Flow from '../../auth/provider/flow';
import { redirectUri, savedProvider } from '../../auth/provider/settings';
import { canMail } from '../../auth/reset-mail';
import { existingUser } from '../../auth/users';
import type { Core } from '../../core';
import { removeIdentity } from '../../store/identities';
import { removeSetting, writeSetting } from '../../store/settings';
import { removeProviderTokens } from '../../store/tokens';
import { emptyAnswer, signInAnswer } from '../answers';
import { FOR_ADMINS, FOR_ANYONE, type Api, type Services } from '../api';
import { peerOf } from '../peer';
import { answering, write } from '../writes';

const providerAnswer = z.object({
  redirectUri: z.string().describe('To register with the provider.'),
  provider: providerSettings.omit({ clientSecret: true }).nullable(),
  hasSecret: z.boolean(),
});

const begun = z.object({ url: z.string(), ticket: z.string(), redirectUri: z.string() });

const ways = { summary: 'The ways in, besides a password', response: { 200: signInWays } };

const read = {
  summary: 'The OpenID Connect provider, without its secret',
  response: { 200: providerAnswer },
};

const save = {
  summary: 'Set the sign-in provider, which must answer',
  body: providerSettings,
  response: { 200: providerAnswer },
};

const remove = {
  summary: 'Forget the sign-in provider, and revoke the sign-ins that it gave',
  response: { 200: emptyAnswer },
};

const begin = {
  summary: 'Where to send a browser to sign in, and the ticket that it must keep meanwhile',
  body: z.strictObject({
    username: z.string().max(200).optional().describe('Refuse anyone else.'),
  }),
  response: { 200: begun },
};

const connect = {
  summary: 'The same, to tie the account that you sign in with there to yours',
  body: z.strictObject({ current: z.string().describe('Your password.') }),
  response: { 200: begun },
};

const finish = {
  summary: 'Sign in with what the provider sent back',
  body: z.strictObject({ ticket: z.string(), response: z.string() }),
  response: { 200: signInAnswer },
};

const disconnect = {
  summary: 'Disconnect a user from the provider, and revoke the sign-ins that it gave them',
  params: z.object({ username: z.string() }),
  response: { 200: emptyAnswer },
};

/** Most servers have no provider, and never load its library. */
function loadFlow(): Promise<typeof Flow> {
  return import('../../auth/provider/flow');
}

export function providerRoutes(api: Api, { core, credentials }: Services): void {
  const config = FOR_ADMINS;
  const open = { config: FOR_ANYONE, bodyLimit: 16_384 };
  const { reader } = core.database;

  api.get('/login', { config: FOR_ANYONE, schema: ways }, async () => ({
    provider: (await savedProvider(core, reader))?.label ?? null,
    canMail: await canMail(core),
  }));

  api.post('/provider/begin', { ...open, schema: begin }, async ({ body }) =>
    (await loadFlow()).beginFlow(core, body),
  );

  api.post('/provider/connect', { schema: connect }, async (request) => {
    const { user, tokenId } = request.caller;
    const { username } = user;
    await credentials.confirm({ username, password: request.body.current }, peerOf(request));
    return (await loadFlow()).beginFlow(core, { username, connecting: tokenId });
  });

  api.post('/provider/finish', { ...open, schema: finish }, async (request) =>
    (await loadFlow()).finishFlow(core, request.body, peerOf(request)),
  );

  api.get('/provider', { config, schema: read }, async () =>
    shown(core, await savedProvider(core, reader)),
  );

  api.put('/provider', { config, schema: save }, ({ body }, reply) =>
    write(core, reply, async () => {
      const settings = {
        ...body,
        clientSecret: body.clientSecret ?? (await keptSecret(core, body)),
      };
      await (await loadFlow()).tryProvider(core, settings);
      return answering(async ({ sql }) => {
        await writeSetting(sql, 'provider', core.vault.seal(settings));
        return shown(core, settings);
      });
    }),
  );

  api.delete('/provider', { config, schema: remove }, (_request, reply) =>
    write(core, reply, () =>
      answering(async (transaction) => {
        await removeSetting(transaction.sql, 'provider');
        await transaction.reconfigure(() => removeProviderTokens(transaction.sql));
        return {};
      }),
    ),
  );

  api.delete('/users/:username/identity', { config, schema: disconnect }, ({ params }, reply) =>
    write(core, reply, () =>
      answering(async (transaction) => {
        const { username } = existingUser(transaction.config, params.username);
        await removeIdentity(transaction.sql, username);
        await transaction.reconfigure(() => removeProviderTokens(transaction.sql, username));
        return {};
      }),
    ),
  );
}

/** A secret that cannot be read back must not be sent on to another provider either. */
async function keptSecret(core: Core, given: ProviderSettings): Promise<string | undefined> {
  const saved = await savedProvider(core, core.database.reader);
  const isSame = saved?.issuer === given.issuer && saved.clientId === given.clientId;
  return isSame ? saved.clientSecret : undefined;
}

function shown(core: Core, settings?: ProviderSettings): z.output<typeof providerAnswer> {
  if (!settings) return { redirectUri: redirectUri(core), provider: null, hasSecret: false };
  const { clientSecret, ...provider } = settings;
  return { redirectUri: redirectUri(core), provider, hasSecret: clientSecret !== undefined };
}
