import { Secrets } from '#shared/engine/secrets';
import { ExpressionError } from '#shared/expressions/errors';
import type { Scope } from '#shared/expressions/scope';
import { compileTemplate } from '#shared/expressions/template';
import { isSuccess, quoteAnswer } from '#shared/model/http';
import type { Sms } from '#shared/model/messages';
import { Refusal } from '#shared/model/problem';
import { renderRequest } from '#shared/model/request-template';
import { queuedOf } from '../commit/enqueue';
import type { Core } from '../core';
import { timestamp } from '../timestamp';
import { Postponed, type Channel } from './effect';
import { exchange, isTransient, NoAnswer } from './exchange';

const PHONE_NUMBER = /^\+?\d{3,20}$/;

/** What people put between digits. `(0)` after a country code is not dialled. */
const DECORATION = /(?<=^\+\d+\s*)\(0\)|[\s\p{Cf}\p{Pd}()./]/gu;

export const deliverSms: Channel = async (core, task, run) => {
  const { to, body } = task.message as Sms;
  const number = to.replace(DECORATION, '');
  if (!PHONE_NUMBER.test(number)) throw new Refusal('failed', `"${to}" is not a phone number.`);
  const gateway = core.committer.config.app.definition.smsGateway;
  if (!gateway) throw new Postponed('The app has no SMS gateway.');

  const secrets = new Secrets(queuedOf(core, run).secrets);
  const scope = scopeOf(core, { to: number, body }, secrets);
  try {
    const request = await renderRequest(gateway, (source, escape) =>
      compileTemplate(source).render(scope, escape),
    );
    const headers = { 'idempotency-key': run.id, ...request.headers };
    const answer = await exchange(core, { ...request, headers });
    if (isSuccess(answer)) return undefined;
    throw new NoAnswer(
      quoteAnswer(answer.status, secrets.conceal(answer.text)),
      isTransient(answer),
    );
  } catch (error) {
    const message = secrets.conceal(`The SMS gateway did not take it. ${(error as Error).message}`);
    const mayPass = error instanceof NoAnswer && error.isTransient;
    throw mayPass ? new Error(message) : new Refusal('failed', message);
  }
};

function scopeOf(core: Core, { to, body }: Sms, secrets: Secrets): Scope {
  const { config } = core.committer;
  const { types, timezone } = config.app;
  function secret(name: string): string {
    const stored = config.secrets.get(name);
    if (!stored) throw new ExpressionError(`No secret named "${name}" has been set.`);
    const text = core.vault.open<string>(stored.sealed);
    secrets.add(text);
    return text;
  }
  const variables = new Map(Object.entries({ to, message: body }));
  return { types, timezone, now: timestamp(core), variables, secret };
}
