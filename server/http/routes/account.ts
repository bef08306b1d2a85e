import * as z from 'zod';
import { label } from '#shared/model/name-schemas';
import { Refusal } from '#shared/model/problem';
import { hashPassword } from '../../auth/passwords';
import { issueToken, revokeToken } from '../../auth/tokens';
import { changeUser } from '../../auth/users';
import { namedTokens, type TokenRecord } from '../../store/tokens';
import { emptyAnswer, signInAnswer, tokenAnswer, userAnswer } from '../answers';
import { AUDITED, FOR_ANYONE, type Api, type Services } from '../api';
import { peerOf } from '../peer';
import { answering, write } from '../writes';

const login = {
  summary: 'Sign in',
  body: z.strictObject({ username: z.string().max(200), password: z.string() }),
  response: { 200: signInAnswer },
};

const logout = {
  summary: 'Sign out: revoke the token of this request',
  response: { 200: emptyAnswer },
};

const me = { summary: 'The user who is signed in', response: { 200: userAnswer } };

const newPassword = {
  summary: 'Change your password, and revoke your other tokens',
  body: z.strictObject({ current: z.string(), password: z.string() }),
  response: { 200: userAnswer },
};

const listTokens = {
  summary: 'Your API tokens',
  response: { 200: z.object({ tokens: z.array(tokenAnswer) }) },
};

const createToken = {
  summary: 'Make an API token with your rights',
  body: z.strictObject({ name: label }),
  response: { 200: tokenAnswer.extend({ token: z.string().optional().describe('Shown once.') }) },
};

const deleteToken = {
  summary: 'Revoke one of your API tokens',
  params: z.object({ id: z.string() }),
  response: { 200: tokenAnswer },
};

export function accountRoutes(api: Api, { core, credentials }: Services): void {
  const config = AUDITED;

  api.post('/login', { config: FOR_ANYONE, schema: login, bodyLimit: 16_384 }, (request) =>
    credentials.signIn(request.body, peerOf(request)),
  );

  api.post('/logout', { config, schema: logout }, ({ caller }, reply) =>
    write(core, reply, () =>
      answering(async (transaction) => {
        await revokeToken(transaction, caller.tokenId);
        return {};
      }),
    ),
  );

  api.get('/me', { schema: me }, async ({ caller }) => caller.user);

  api.put('/me/password', { config, schema: newPassword }, ({ caller, body }, reply) =>
    write(core, reply, async () => {
      const { username } = caller.user;
      await credentials.confirm({ username, password: body.current }, peerOf(reply.request));
      const change = { passwordHash: await hashPassword(body.password) };
      return answering((transaction) => changeUser(transaction, username, change, caller.tokenId));
    }),
  );

  api.get('/tokens', { schema: listTokens }, async ({ caller }) => {
    const records = await namedTokens(core.database.reader, caller.user.username);
    return { tokens: records.map(describe) };
  });

  api.post('/tokens', { config, schema: createToken }, ({ caller, body }, reply) =>
    write(core, reply, () =>
      answering(async (transaction) => {
        const owner = { username: caller.user.username, name: body.name };
        const { token, record } = await issueToken(transaction, owner, core.now());
        return { ...describe(record), token };
      }),
    ),
  );

  api.delete('/tokens/:id', { config, schema: deleteToken }, ({ caller, params }, reply) =>
    write(core, reply, () =>
      answering(async (transaction) => {
        const records = await namedTokens(transaction.sql, caller.user.username);
        const record = records.find(({ id }) => id === params.id);
        if (!record) throw new Refusal('not_found', 'You have no such token.');
        await revokeToken(transaction, record.id);
        return describe(record);
      }),
    ),
  );
}

function describe({ id, name, createdAt }: TokenRecord): Partial<TokenRecord> {
  return { id, name, createdAt };
}
