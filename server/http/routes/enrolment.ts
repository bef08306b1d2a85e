import * as z from 'zod';
import { deviceName } from '#shared/model/device';
import { issueCode, readCode, redeemCode } from '../../devices/enrolment';
import { linkAnswer, signInAnswer } from '../answers';
import { FOR_ADMINS, FOR_ANYONE, type Api, type Services } from '../api';
import { peerOf } from '../peer';
import { answering, write } from '../writes';

const issue = {
  summary: 'Make a code that signs a user in on one device, within ten minutes',
  body: z.strictObject({ username: z.string(), name: deviceName.optional() }),
  response: { 200: linkAnswer },
};

const code = z.strictObject({ token: z.string() });

const preview = {
  summary: 'Whom a code would sign in. It does not use the code up',
  body: code,
  response: { 200: z.object({ displayName: z.string() }) },
};

const redeem = {
  summary: 'Sign in with a code',
  body: code,
  response: { 200: signInAnswer.extend({ name: deviceName.nullable() }) },
};

export function enrolmentRoutes(api: Api, { core }: Services): void {
  const { committer, database, now } = core;
  const open = { config: FOR_ANYONE, bodyLimit: 1024 };
  const read = (token: string): ReturnType<typeof readCode> =>
    readCode({ sql: database.reader, config: committer.config }, token, now());

  api.post('/enrolments', { schema: issue, config: FOR_ADMINS }, ({ body, caller }, reply) =>
    write(core, reply, () => answering((it) => issueCode(it, body, caller.user.username, now()))),
  );

  api.post('/enrol/preview', { schema: preview, ...open }, async ({ body }) => ({
    displayName: (await read(body.token)).user.displayName,
  }));

  api.post('/enrol', { schema: redeem, ...open }, async (request) => {
    const { token } = request.body;
    // A stranger's guess must not get as far as the lock.
    await read(token);
    return committer.write((transaction) => redeemCode(transaction, token, peerOf(request), now()));
  });
}
