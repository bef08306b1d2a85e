import { request } from './api';
import { session, type SignIn } from './session.svelte';

/** Takes up a sign-in that came by a link, and leaves that link out of the browser's history. */
export async function arrive(signIn: SignIn, path = '/'): Promise<void> {
  // The sign-in that this replaces would stay good, with no device to revoke it by.
  const token = session.current?.token;
  if (token) await request('/logout', { method: 'POST', token }).catch(() => undefined);
  session.begin(signIn);
  location.replace(path);
}
