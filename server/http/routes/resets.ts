import * as z from 'zod';
import { ResetMail } from '../../auth/reset-mail';
import { handOverLink, readLink, resetPassword } from '../../auth/resets';
import { emptyAnswer, linkAnswer, signInAnswer } from '../answers';
import { FOR_ADMINS, FOR_ANYONE, type Api, type Services } from '../api';
import { peerOf } from '../peer';
import { answering, write } from '../writes';

const handOver = {
  summary: 'Make a reset link. Its token works once, for a day, at /reset#TOKEN',
  params: z.object({ username: z.string() }),
  response: { 200: linkAnswer },
};

const ask = {
  summary: 'Email a reset link. The answer is the same whether or not there is such a user',
  body: z.strictObject({ username: z.string().max(254).describe('Or an email address.') }),
  response: { 200: emptyAnswer },
};

const preview = {
  summary: 'Whose password a reset link is for. It does not use the link up',
  body: z.strictObject({ token: z.string() }),
  response: { 200: z.object({ username: z.string() }) },
};

const reset = {
  summary: "Choose a password with a reset link, and sign in. The user's other tokens are revoked",
  body: z.strictObject({ token: z.string(), password: z.string() }),
  response: { 200: signInAnswer },
};

export function resetRoutes(api: Api, { core }: Services): void {
  const { committer, database, now } = core;
  const open = { config: FOR_ANYONE, bodyLimit: 16_384 };
  const mail = new ResetMail(core);
  api.addHook('onClose', () => mail.idle());

  api.post(
    '/users/:username/reset',
    { config: FOR_ADMINS, schema: handOver },
    ({ params, caller }, reply) =>
      write(core, reply, () =>
        answering((it) => handOverLink(it, params.username, caller.user.username, now())),
      ),
  );

  api.post('/reset/email', { ...open, schema: ask }, async (request) => {
    await mail.request(request.body.username, peerOf(request).address);
    return {};
  });

  api.post('/reset/preview', { ...open, schema: preview }, async ({ body }) => {
    await committer.poll();
    const reading = { sql: database.reader, config: committer.config };
    return { username: (await readLink(reading, body.token, now())).username };
  });

  api.post('/reset', { ...open, schema: reset }, (request) =>
    resetPassword(core, request.body, peerOf(request)),
  );
}
