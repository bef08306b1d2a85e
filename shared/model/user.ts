import type { Visit } from './visitor';
import { Refusal } from './problem';

const SHORTEST_PASSWORD = 8;
export const LONGEST_PASSWORD = 1_024;

/** What everyone who is signed in may know about a user. */
export interface Person {
  readonly username: string;
  readonly displayName: string;
  readonly active: boolean;
  /** Only the groups to which some user field narrows its picker. A `User` has them all. */
  readonly groups: readonly string[];
}

export interface User extends Person {
  readonly email: string | null;
  readonly admin: boolean;
  /** Set for someone with no account, who came by a link to one document. */
  readonly visit?: Visit;
}

/** Acts where no user does. No account can have this name, since usernames have no spaces. */
export const SYSTEM_USER: User = {
  username: 'Docket automation',
  displayName: 'Docket automation',
  email: null,
  groups: [],
  admin: true,
  active: true,
};

export function checkPassword(password: string): void {
  if ([...password].length >= SHORTEST_PASSWORD && password.length <= LONGEST_PASSWORD) return;
  const message = `A password needs at least ${SHORTEST_PASSWORD} characters, and at most ${LONGEST_PASSWORD}.`;
  throw new Refusal('invalid', message, { field: 'password' });
}
