import { DEFAULT_LIMITS } from '#shared/model/limits';
import { mailServerIn } from '../effects/smtp';
import type { Connection } from '../store/database';
import { ok, warning, type Finding, type Settings } from './finding';
import { vaultOf } from './storage';

const LIMITS = { ...DEFAULT_LIMITS, callSeconds: 10 };

export async function* checkMail(sql: Connection, settings: Settings): AsyncIterable<Finding> {
  const vault = await vaultOf(settings);
  if (!vault) return;
  const server = await mailServerIn({ reach: settings.reach ?? {}, vault, limits: LIMITS }, sql);
  if (!server) {
    return yield warning(
      'There is no mail server, so no email or password reset is sent.',
      'Set DOCKET_SMTP_URL, or save one under Admin.',
    );
  }
  await server.verify();
  yield ok('The mail server lets Docket in. No message was sent.');
}
