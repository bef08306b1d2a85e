import type { User } from '#shared/model/user';
import { session } from '../session/session.svelte';

interface GroupChange {
  readonly joined: readonly string[];
  readonly left: readonly string[];
}

/** Sends only what is to change, so that what another admin has changed meanwhile stands. */
export async function changeUser(
  username: string,
  settings: object,
  { joined, left }: GroupChange,
): Promise<void> {
  const isRegrouped = joined.length + left.length > 0;
  const held = isRegrouped ? await groupsOf(username) : undefined;
  const groups = held && [...new Set([...held, ...joined])].filter((name) => !left.includes(name));
  const body = { ...settings, groups };
  await session.request(`/users/${encodeURIComponent(username)}`, { method: 'PATCH', body });
}

async function groupsOf(username: string): Promise<readonly string[]> {
  const { users } = await session.request<{ users: User[] }>('/users');
  return users.find((user) => user.username === username)?.groups ?? [];
}
