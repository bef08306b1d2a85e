import { request } from './api';
import { arrive } from './arrive';
import { session, type SignIn } from './session.svelte';

const KEY = 'docket.provider';

interface Begun {
  readonly url: string;
  readonly ticket: string;
  readonly redirectUri: string;
}

/** A renewal names its user, so that nobody else's sign-in takes the place of theirs. */
export async function signInWithProvider(): Promise<void> {
  const body = { username: session.current?.user.username };
  leave(await request('/provider/begin', { method: 'POST', body }));
}

export async function connectProvider(current: string): Promise<void> {
  leave(await session.request('/provider/connect', { method: 'POST', body: { current } }));
}

function leave({ url, ticket, redirectUri }: Begun): void {
  // At another address the browser has other storage, without this ticket or any unsent work.
  const { origin } = new URL(redirectUri);
  if (origin !== location.origin) {
    throw new Error(`This way of signing in works only at ${origin}.`);
  }
  const path = location.pathname.replace(/^\/+/, '/') + location.search;
  localStorage.setItem(KEY, JSON.stringify({ ticket, path }));
  location.assign(url);
}

export async function returnFromProvider(): Promise<void> {
  const response = (location.search || location.hash).slice(1);
  const { ticket, path } = JSON.parse(localStorage.getItem(KEY) ?? '{}');
  history.replaceState(null, '', location.pathname);
  if (!ticket) throw new Error('This sign-in was not started in this browser. Start it again.');
  const call = { method: 'POST', body: { ticket, response } } as const;
  const signIn = await request<SignIn>('/provider/finish', call);
  localStorage.removeItem(KEY);
  await arrive(signIn, path);
}
