import type { Notification } from '#shared/model/messages';
import { follow } from '../../session/follow';
import { session } from '../../session/session.svelte';

interface Answer {
  readonly notifications: readonly Notification[];
  readonly unread: number;
}

/** The user's notifications, as the server last gave them. */
class Notifications {
  /** Newest first. Undefined until the server has been reached. */
  list = $state.raw<readonly Notification[]>();
  unread = $state(0);

  follow(signal: AbortSignal): Promise<void> {
    const take = ({ notifications, unread }: Answer): number => {
      const oldest = notifications.at(-1)?.id ?? Infinity;
      this.list = [...notifications, ...(this.list ?? []).filter(({ id }) => id < oldest)];
      this.unread = unread;
      return this.list[0]?.id ?? 0;
    };
    return follow('/notifications', { take }, signal);
  }

  async markRead(ids: readonly number[]): Promise<void> {
    const call = { method: 'POST', body: { ids } } as const;
    this.unread = (await session.request<Answer>('/notifications/read', call)).unread;
    this.list = this.list?.map((it) => (ids.includes(it.id) ? { ...it, read: true } : it));
  }
}

export const notifications = new Notifications();
