import { session } from '../../session/session.svelte';

/** Names the user who asked for pushes here, so that the next to sign in is not given them. */
const KEY = 'docket.push';

export const canPush = 'serviceWorker' in navigator && 'PushManager' in window;

export function wantsPush(): boolean {
  const isWanted = localStorage.getItem(KEY) === session.current?.user.username;
  return canPush && isWanted && Notification.permission === 'granted';
}

export async function startPush(): Promise<void> {
  if ((await Notification.requestPermission()) !== 'granted') {
    throw new Error('This browser blocks notifications from Docket. Allow them in its settings.');
  }
  await subscribe();
  localStorage.setItem(KEY, session.current?.user.username ?? '');
}

export async function stopPush(): Promise<void> {
  await session.request('/push/subscription', { method: 'DELETE' });
  localStorage.removeItem(KEY);
  const { pushManager } = await navigator.serviceWorker.ready;
  await (await pushManager.getSubscription())?.unsubscribe();
}

/** A subscription ends with its sign-in, and a browser may replace it at any time. */
export async function renewPush(): Promise<void> {
  if (wantsPush()) await subscribe();
}

async function subscribe(): Promise<void> {
  const { key } = await session.request<{ key: string }>('/push/key');
  const { pushManager } = await navigator.serviceWorker.ready;
  const body = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  await session.request('/push/subscription', { method: 'PUT', body });
}
