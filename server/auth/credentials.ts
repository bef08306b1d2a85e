import { Refusal } from '#shared/model/problem';
import type { User } from '#shared/model/user';
import type { Core } from '../core';
import { passwordHashOf } from '../store/passwords';
import { matchesHash } from './passwords';
import { Throttle, type Attempt } from './throttle';
import { issueToken } from './tokens';
import { foldUsername, userNamed } from './users';

export interface SignIn {
  readonly token: string;
  readonly user: User;
}

/** Checks passwords. Neither its answer nor its speed tells whether a username exists. */
export class Credentials {
  readonly #core: Core;
  readonly #throttle: Throttle;

  constructor(core: Core) {
    this.#core = core;
    this.#throttle = new Throttle(core.now);
  }

  /** Gives the user and the hash that matched, or undefined for any wrong attempt. */
  async verify(
    { username, address }: Attempt,
    password: string,
  ): Promise<{ user: User; hash: string } | undefined> {
    const { committer, database } = this.#core;
    const attempt = { username: foldUsername(username), address };
    this.#throttle.check(attempt);
    await committer.poll();
    const user = userNamed(committer.config, username);
    const hash = await passwordHashOf(database.reader, user?.username ?? '');
    const isRight = await matchesHash(password, hash);

    // Guesses sent all at once have all passed the first check.
    this.#throttle.check(attempt);
    if (isRight && hash && user?.active) {
      this.#throttle.succeed(attempt);
      return { user, hash };
    }
    this.#throttle.fail(attempt);
    return undefined;
  }

  async signIn(attempt: Attempt, password: string): Promise<SignIn> {
    const wrong = new Refusal('unauthorized', 'The username or the password is not right.');
    const verified = await this.verify(attempt, password);
    if (!verified) throw wrong;

    const { username } = verified.user;
    return this.#core.committer.write(async (transaction) => {
      // A password that was replaced while it was being checked must not yield a token.
      const user = transaction.config.users.get(username);
      const hash = await passwordHashOf(transaction.sql, username);
      if (!user?.active || hash !== verified.hash) throw wrong;
      const { token } = await issueToken(transaction, { username }, this.#core.now());
      return { token, user };
    });
  }
}
