import { toText } from '../expressions/values';
import type { AccountChange } from '../model/messages';
import { Refusal } from '../model/problem';
import type { User } from '../model/user';
import type { Context } from './context';
import { deliver } from './effects';

/** Queues a change to the account of the user whom the rule's expression names. */
export async function changeAccount(
  context: Context,
  rule: { user: string; label?: string },
  change: Omit<AccountChange, 'username'>,
): Promise<void> {
  const { place, run, subject } = context;
  if (subject.authority && !subject.authority.admin) {
    throw new Refusal('failed', `${place} runs as a user who may not change accounts.`);
  }
  const username = toText(await context.evaluate(rule.user));
  const message: AccountChange = { username, ...change };
  accountFor(message, run.server.user(username));
  const { label = 'Account change' } = rule;
  deliver(context, rule, { channel: 'account', label, message, lane: `user ${username}` });
}

/** Asked twice: by the rule, so that its action fails, and when the change is made. */
export function accountFor({ username, password }: AccountChange, user: User | undefined): User {
  const refusal = (detail: string): Refusal =>
    new Refusal('failed', 'An account could not be changed.', { detail });
  if (!user) throw refusal(`There is no user named "${username}".`);
  // Or whoever fills in the field that names the user could take over an admin's account.
  if (user.admin && password !== undefined) throw refusal("No rule may set an admin's password.");
  return user;
}
