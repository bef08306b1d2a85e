/** What everyone who is signed in may know about a user. */
export interface Person {
  readonly username: string;
  readonly displayName: string;
  readonly active: boolean;
}

export interface User extends Person {
  readonly email: string | null;
  readonly groups: readonly string[];
  readonly admin: boolean;
}
