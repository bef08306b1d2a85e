import type { Notice } from '../model/messages';
import { SYSTEM_USER } from '../model/user';
import type { Context } from './context';
import { deliver, type Timing } from './effects';

/** Queues a notice for some users' lists and devices. */
export function notify(
  context: Context,
  rule: Partial<Timing> & { label?: string },
  notice: Omit<Notice, 'from'>,
): void {
  const { label = 'Notification', delayInTransaction } = rule;
  const { username } = context.user;
  const message: Notice = { ...notice, from: username === SYSTEM_USER.username ? null : username };
  deliver(context, rule, { channel: 'notification', label, message, delayInTransaction });
}
