import { Refusal } from '#shared/model/problem';
import type { User } from '#shared/model/user';
import { foldUsername } from '../commit/config';
import type { Work } from '../commit/plans';
import type { Transaction } from '../commit/transaction';
import type { Core } from '../core';
import { passwordHashOf } from '../store/passwords';
import { Turns } from '../turns';
import { matchesHash } from './passwords';
import { beginSignIn, recordRefusedSignIn, type Peer, type SignIn } from './sign-ins';
import { Throttle } from './throttle';
import { userNamed } from './users';

interface Guess {
  readonly username: string;
  readonly password: string;
}

/** Checks passwords. Neither its answer nor its speed tells whether a username exists. */
export class Credentials {
  readonly #core: Core;
  readonly #throttle: Throttle;
  /** By address, so that a flood from one delays nobody who signs in from another. */
  readonly #turns: Turns;

  constructor(core: Core) {
    this.#core = core;
    this.#throttle = new Throttle(core);
    this.#turns = new Turns(2, core.limits.waitingRequests);
  }

  async signIn(guess: Guess, peer: Peer): Promise<SignIn> {
    const { committer, now } = this.#core;
    const judge = await this.#weigh(guess, peer);
    const way = { ...peer, method: 'password' } as const;
    const signIn = await committer.write(async (transaction) => {
      const user = await judge(transaction);
      if (user) return beginSignIn(transaction, user, way, now());
      const username = userNamed(transaction.config, guess.username)?.username;
      await recordRefusedSignIn(transaction, { username, refusal: 'unauthorized' }, way, now());
      return undefined;
    });
    if (signIn) return signIn;
    throw new Refusal('unauthorized', 'The username or the password is not right.');
  }

  /** For someone who is signed in, and about to change how they do that. */
  async confirm(guess: Guess, peer: Peer): Promise<void> {
    if (await this.#core.committer.write(await this.#weigh(guess, peer))) return;
    // Not a 401, which would tell a client that its token is no good.
    throw new Refusal('invalid', 'Your current password is not right.', { field: 'current' });
  }

  /** Does the slow part. The work that it returns counts the guess, and gives the user if right. */
  async #weigh({ username, password }: Guess, { address }: Peer): Promise<Work<User | undefined>> {
    const { committer, database } = this.#core;
    const throttle = this.#throttle;
    const attempt = { username: foldUsername(username), address };
    await throttle.check(database.reader, attempt);
    await committer.poll();
    const name = userNamed(committer.config, username)?.username ?? '';
    const hash = await passwordHashOf(database.reader, name);
    const isMatch = await this.#turns.take(address, () => matchesHash(password, hash));

    return async ({ sql, config }: Transaction) => {
      // Guesses sent all at once have all passed the first check.
      await throttle.check(sql, attempt);
      const user = config.users.get(name);
      // A password that was replaced while it was being checked is no longer right.
      const isRight = isMatch && user?.active && hash === (await passwordHashOf(sql, name));
      await (isRight ? throttle.succeed(sql, attempt) : throttle.count(sql, attempt));
      return isRight ? user : undefined;
    };
  }
}
