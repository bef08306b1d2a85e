import * as z from 'zod';
import { MESSAGE_STATES } from '#shared/model/messages';
import { Refusal } from '#shared/model/problem';
import type { Transaction } from '../../commit/transaction';
import type { Core } from '../../core';
import {
  defaultSender,
  mailSettings,
  savedMailSettings,
  type MailSettings,
} from '../../effects/mail-settings';
import { wakeDeliveries } from '../../queue/control';
import { listMessages } from '../../store/messages';
import { removeSetting, writeSetting } from '../../store/settings';
import { emptyAnswer } from '../answers';
import { FOR_ADMINS, type Api, type Services } from '../api';
import { messageAnswer, messageFor } from '../messages';
import { pageOf } from '../paging';
import { answering, write } from '../writes';

const mailAnswer = mailSettings
  .omit({ password: true })
  .partial()
  .extend({
    source: z.enum(['none', 'saved', 'environment']),
    hasPassword: z.boolean().optional(),
  });

const read = { summary: 'The mail server, without its password', response: { 200: mailAnswer } };

const save = {
  summary: 'Set the mail server, and send what was waiting for one',
  body: mailSettings,
  response: { 200: mailAnswer },
};

const remove = { summary: 'Forget the mail server', response: { 200: emptyAnswer } };

const tryOut = {
  summary: 'Send a test email at once, to you unless "to" is given',
  body: z.strictObject({ to: z.string().max(1_000).optional() }),
  response: { 200: emptyAnswer },
};

const outbox = {
  summary: 'Emails and text messages, newest first',
  querystring: z.object({
    state: z.enum(MESSAGE_STATES).optional(),
    limit: z.coerce.number().int().min(1).max(200).default(50),
    cursor: z.string().optional(),
  }),
  response: { 200: z.object({ messages: z.array(messageAnswer), next: z.string().nullable() }) },
};

export function mailRoutes(api: Api, { core }: Services): void {
  const config = FOR_ADMINS;

  api.get('/mail', { config, schema: read }, async () => {
    if (core.reach.smtpUrl) return { source: 'environment', from: defaultSender(core) };
    const saved = await savedMailSettings(core, core.database.reader);
    return saved ? shown(saved) : { source: 'none' };
  });

  api.put('/mail', { config, schema: save }, ({ body }, reply) =>
    write(core, reply, () => answering((transaction) => saveSettings(core, transaction, body))),
  );

  api.delete('/mail', { config, schema: remove }, (_request, reply) =>
    write(core, reply, () =>
      answering(async ({ sql }) => {
        await removeSetting(sql, 'mail');
        return {};
      }),
    ),
  );

  api.post('/mail/test', { config, schema: tryOut }, ({ caller, body }, reply) =>
    write(core, reply, async () => {
      const { sendTestEmail } = await import('../../effects/email');
      await sendTestEmail(core, body.to ?? caller.user.username);
      return answering(async () => ({}));
    }),
  );

  api.get('/outbox', { config, schema: outbox }, async ({ caller, query }) => {
    const found = await listMessages(core.database.reader, { ...query, limit: query.limit + 1 });
    const { page, next } = pageOf(found, query.limit, ({ id }) => id);
    return { messages: page.map((message) => messageFor(caller.user, message)), next };
  });
}

async function saveSettings(
  core: Core,
  transaction: Transaction,
  given: MailSettings,
): Promise<unknown> {
  if (core.reach.smtpUrl) {
    throw new Refusal('conflict', 'The mail server is set by DOCKET_SMTP_URL. Unset that first.');
  }
  const { sql } = transaction;
  const settings = { ...given, password: given.password ?? (await keptPassword(core, sql, given)) };
  await transaction.reconfigure(() => writeSetting(sql, 'mail', core.vault.seal(settings)));
  await wakeDeliveries(transaction, 'email');
  return shown(settings);
}

/** A password that cannot be read back must not be sent on to another server either. */
async function keptPassword(
  core: Core,
  sql: Transaction['sql'],
  { host, port, username }: MailSettings,
): Promise<string | undefined> {
  const saved = username === undefined ? undefined : await savedMailSettings(core, sql);
  const isSame = saved?.host === host && saved.port === port && saved.username === username;
  return isSame ? saved.password : undefined;
}

function shown({ password, ...settings }: MailSettings): z.output<typeof mailAnswer> {
  return { source: 'saved', ...settings, hasPassword: Boolean(password) };
}
