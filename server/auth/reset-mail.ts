import { setImmediate as nextTurn } from 'node:timers/promises';
import { Refusal } from '#shared/model/problem';
import type { User } from '#shared/model/user';
import { foldUsername } from '../commit/config';
import type { Core } from '../core';
import { identityOf } from '../store/identities';
import { passwordHashOf } from '../store/passwords';
import { findSetting } from '../store/settings';
import { recordAct } from './audit';
import { issueLink } from './links';
import { Throttle } from './throttle';
import { userNamed } from './users';

const LIFETIME = 60 * 60_000;

export const MAX_REQUESTS = { pair: 3, username: 5, address: 50 };

export async function canMail({ reach, database }: Core): Promise<boolean> {
  return Boolean(reach.smtpUrl ?? (await findSetting(database.reader, 'mail')));
}

/** Emails reset links. It goes round the queue, which would store each link and show it to admins. */
export class ResetMail {
  readonly #core: Core;
  readonly #throttle: Throttle;
  readonly #sending = new Set<Promise<void>>();

  constructor(core: Core) {
    this.#core = core;
    this.#throttle = new Throttle(core, 'Too many links have been asked for.', MAX_REQUESTS);
  }

  /** Resolves before anyone is looked up, so its speed cannot tell whether they exist. */
  async request(nameOrEmail: string, address: string): Promise<void> {
    const { committer, database, report } = this.#core;
    if (!(await canMail(this.#core))) {
      throw new Refusal('failed', 'Docket cannot send email. Ask an admin for a reset link.');
    }
    const attempt = { username: foldUsername(nameOrEmail), address };
    await this.#throttle.check(database.reader, attempt);
    await committer.write(async ({ sql }) => {
      await this.#throttle.check(sql, attempt);
      await this.#throttle.count(sql, attempt);
    });

    const sending = this.#sendAll(attempt.username, address).catch(report);
    this.#sending.add(sending);
    void sending.then(() => this.#sending.delete(sending));
  }

  async idle(): Promise<void> {
    await Promise.all(this.#sending);
  }

  async #sendAll(folded: string, address: string): Promise<void> {
    await nextTurn();
    const { config } = this.#core.committer;
    const named = userNamed(config, folded);
    const holdsAddress = ({ email }: User): boolean => !!email && foldUsername(email) === folded;
    for (const user of named ? [named] : [...config.users.values()].filter(holdsAddress)) {
      await this.#send(user.username, address);
    }
  }

  async #send(username: string, address: string): Promise<void> {
    const core = this.#core;
    const { committer, now } = core;
    const letter = await committer.write(async (transaction) => {
      const { sql, config } = transaction;
      const { active, email } = config.users.get(username) ?? {};
      // A password would keep someone in after their provider has shut them out.
      const isOutsider =
        !(await passwordHashOf(sql, username)) && (await identityOf(sql, username));
      if (!active || !email || isOutsider) return undefined;
      return { email, ...(await issueLink(transaction, { username, lifetime: LIFETIME }, now())) };
    });
    if (!letter) return;

    const { mailServerOf, describeFault } = await import('../effects/smtp');
    const server = await mailServerOf(core);
    if (!server) return;
    const { faults } = await server.send({
      from: server.from,
      to: { name: '', address: letter.email },
      subject: 'Choose a new password for Docket',
      text: textFor(username, `${core.publicUrl}/reset#${letter.token}`),
      headers: { 'Auto-Submitted': 'auto-generated' },
    });
    // A mail server's complaint can quote the message.
    const reason = faults.map(describeFault).join(' ').replaceAll(letter.token, '…');
    const failure = reason ? { refusal: 'failed', details: { reason } } : {};
    const act = { act: 'Email a reset link', subject: username, address, ...failure };
    await committer.write((transaction) => recordAct(transaction, act, now()));
  }
}

function textFor(username: string, link: string): string {
  return [
    `Someone asked to reset the password of ${username}. To choose a new one, open this link:`,
    link,
    'It works once, for an hour. If you did not ask for it, ignore it and your password stays.',
  ].join('\n\n');
}
