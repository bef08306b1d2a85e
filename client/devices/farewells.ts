import type { Unsent } from '#shared/model/device';
import { Refusal } from '#shared/model/problem';
import type { Replica } from '../replica/replica';
import { session } from '../session/session.svelte';

// Someone who signs out with no connection cannot tell the fleet so, or what they leave unsent.
// The browser keeps a note of it, which goes out with whoever is next online there.

interface Farewell {
  readonly device: string;
  readonly unsent: Unsent;
}

const PREFIX = 'docket.farewell:';

export function unsentOn({ outbox, typed, owed }: Replica): Unsent {
  const files = new Set([...owed.values()].flatMap((it) => Object.keys(it.files)));
  return { commands: outbox.length, drafts: typed.length, files: files.size };
}

export function leaveFarewell(replica: Replica): void {
  const { device } = replica.device.mirror.progress;
  const farewell: Farewell = { device, unsent: unsentOn(replica) };
  localStorage.setItem(PREFIX + replica.user.username, JSON.stringify(farewell));
}

/** A user who is back reports for themselves. */
export function forgetFarewell(username: string): void {
  localStorage.removeItem(PREFIX + username);
}

export async function deliverFarewells(): Promise<void> {
  for (const [key, text] of Object.entries<string>(localStorage)) {
    const username = key.slice(PREFIX.length);
    if (!key.startsWith(PREFIX) || username === session.current?.user.username) continue;
    const { device, unsent }: Farewell = JSON.parse(text);
    const path = `/devices/${encodeURIComponent(username)}/${device}/sign-out`;
    await session.request(path, { method: 'POST', body: unsent }).catch((error) => {
      const isUnlisted = error instanceof Refusal && error.problem.code === 'not_found';
      if (!isUnlisted) throw error;
    });
    forgetFarewell(username);
  }
}
