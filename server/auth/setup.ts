import { Refusal } from '#shared/model/problem';
import { planPublish } from '../commit/publish';
import type { Config } from '../commit/config';
import type { Core } from '../core';
import type { SignIn } from './credentials';
import { hashPassword } from './passwords';
import { hashOfSecret, issueToken, randomSecret } from './tokens';
import { addFirstAdmin, hasAdmin } from './users';

const LIFETIME = 60 * 60_000;

/** Lets whoever can read the server's output become its first admin. */
export class Setup {
  readonly token = randomSecret();
  readonly #core: Core;
  readonly #expiresAt: number;

  constructor(core: Core) {
    this.#core = core;
    this.#expiresAt = core.now() + LIFETIME;
  }

  get isNeeded(): boolean {
    return !hasAdmin(this.#core.committer.config);
  }

  /** `appFile` is published too, unless an app was applied from the command line meanwhile. */
  async complete(token: string, password: string, appFile?: unknown): Promise<SignIn> {
    const core = this.#core;
    refuseRepeat(core.committer.config);
    if (hashOfSecret(token) !== hashOfSecret(this.token) || core.now() >= this.#expiresAt) {
      const message = 'This set-up link is wrong or has expired. Restart Docket for a new one.';
      throw new Refusal('forbidden', message, { field: 'token' });
    }

    const passwordHash = await hashPassword(password);
    return core.committer.write(async (transaction) => {
      refuseRepeat(transaction.config);
      const user = await addFirstAdmin(transaction, passwordHash);
      const isEmpty = transaction.config.app.types.size === 0;
      if (appFile && isEmpty) await planPublish(core, appFile, user)(transaction);
      const issued = await issueToken(transaction, user, core.now());
      return { token: issued.token, user };
    });
  }
}

function refuseRepeat(config: Config): void {
  if (hasAdmin(config)) throw new Refusal('forbidden', 'Docket is already set up. Sign in.');
}
