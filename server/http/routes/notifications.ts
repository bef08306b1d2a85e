import * as z from 'zod';
import type { Notification } from '#shared/model/messages';
import { Refusal } from '#shared/model/problem';
import type { Core } from '../../core';
import type { RunWatch } from '../../queue/watch';
import {
  countUnread,
  markRead,
  NOTIFICATIONS_KEPT,
  notificationsAfter,
} from '../../store/notifications';
import { hasToken } from '../../store/tokens';
import type { Api, Services } from '../api';
import { wholeNumber } from '../paging';
import { awaitNews, WAIT_MILLISECONDS, watchRuns } from '../runs';
import { answering, write } from '../writes';

const notificationAnswer = z.object({
  id: z.int(),
  at: z.iso.datetime(),
  read: z.boolean(),
  kind: z.enum(['push', 'message', 'members', 'failure']),
  from: z.string().nullable(),
  title: z.string(),
  body: z.string(),
  link: z.string().nullable(),
});

const unreadAnswer = z.object({ unread: z.int() });

const list = {
  summary: 'Your notifications, newest first. With "after", waits for those after that id',
  querystring: z.object({ after: wholeNumber.optional() }),
  response: { 200: unreadAnswer.extend({ notifications: z.array(notificationAnswer) }) },
};

const read = {
  summary: 'Mark these notifications as read, or else all',
  body: z.strictObject({ ids: z.array(z.int()).max(NOTIFICATIONS_KEPT).optional() }),
  response: { 200: unreadAnswer },
};

export function notificationRoutes(api: Api, { core }: Services): void {
  const watch = watchRuns(api, core, (commit) => commit.hasNotifications);

  api.get('/notifications', { schema: list }, async ({ caller, query }, reply) => {
    const { reader } = core.database;
    const { username } = caller.user;
    const notifications = await (query.after === undefined
      ? notificationsAfter(reader, username, 0)
      : awaitNotifications(core, watch, username, query.after));
    await awaitNews(watch, reply);
    if (!(await hasToken(reader, caller.tokenId))) {
      throw new Refusal('unauthorized', 'This sign-in has ended.');
    }
    return { notifications, unread: await countUnread(reader, username) };
  });

  api.post('/notifications/read', { schema: read }, ({ caller, body }, reply) =>
    write(core, reply, () =>
      answering(async ({ sql }) => {
        await markRead(sql, caller.user.username, body.ids);
        return { unread: await countUnread(sql, caller.user.username) };
      }),
    ),
  );
}

/** Goes on waiting through the notifications of others. */
async function awaitNotifications(
  { database }: Core,
  watch: RunWatch,
  username: string,
  after: number,
): Promise<Notification[]> {
  const deadline = performance.now() + WAIT_MILLISECONDS;
  for (;;) {
    const { asOf } = watch;
    const found = await notificationsAfter(database.reader, username, after);
    const left = deadline - performance.now();
    if (found.length > 0 || left <= 0 || watch.isClosed) return found;
    await watch.changedSince(asOf, left);
  }
}
