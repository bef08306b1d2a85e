import { Refusal } from '#shared/model/problem';
import type { User } from '#shared/model/user';
import { request, type Call } from './api';

export interface SignIn {
  readonly token: string;
  readonly user: User;
}

const KEY = 'docket.session';

function stored(): SignIn | undefined {
  return JSON.parse(localStorage.getItem(KEY) ?? 'null') ?? undefined;
}

/** Who is signed in on this browser. It outlives a restart, and all tabs share it. */
class Session {
  current = $state.raw<SignIn>();
  #rejectedToken = $state<string>();

  /** The server no longer takes the token. The user stays, and so does their work. */
  readonly isExpired = $derived(!!this.current && this.current.token === this.#rejectedToken);

  /** Not on loading, since a visitor's page shares this code and must leave a sign-in alone. */
  resume(): void {
    this.current = stored();
    addEventListener('storage', () => this.#follow(stored()));
  }

  async signIn(username: string, password: string): Promise<void> {
    this.begin(await request('/login', { method: 'POST', body: { username, password } }));
  }

  begin({ token, user }: SignIn): void {
    localStorage.setItem(KEY, JSON.stringify({ token, user }));
    this.#follow({ token, user });
  }

  expire(token: string | undefined): void {
    this.#rejectedToken = token;
  }

  /** Works offline too: the server is told if it can be, and the token is gone either way. */
  signOut(): void {
    const token = this.current?.token;
    request('/logout', { method: 'POST', token, keepalive: true }).catch(() => undefined);
    localStorage.removeItem(KEY);
    this.#follow(undefined);
  }

  async request<Answer>(path: string, call?: Call): Promise<Answer> {
    const token = this.current?.token;
    try {
      return await request<Answer>(path, { ...call, token });
    } catch (error) {
      if (error instanceof Refusal && error.problem.code === 'unauthorized') {
        this.expire(token);
      }
      throw error;
    }
  }

  #follow(next: SignIn | undefined): void {
    const isLeaving = this.current && this.current.user.username !== next?.user.username;
    // A new page leaves nothing of one user in memory for the next.
    if (isLeaving) location.assign('/');
    else this.current = next;
  }
}

export const session = new Session();
