import { Refusal } from '#shared/model/problem';
import { planPublish } from '../commit/publish';
import type { Config } from '../commit/config';
import type { Core } from '../core';
import { findPasswordLink } from '../store/password-links';
import { recordAct } from './audit';
import { issueLink } from './links';
import { hashPassword } from './passwords';
import { beginSignIn, type Peer, type SignIn } from './sign-ins';
import { hashOfSecret } from './tokens';
import { addFirstAdmin, hasAdmin } from './users';

const LIFETIME = 60 * 60_000;

interface Choices {
  readonly token: string;
  readonly password: string;
  /** Is published too, unless an app was applied from the command line meanwhile. */
  readonly appFile?: unknown;
}

/** Lets whoever can read a server's output become the first admin, through any server. */
export class Setup {
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  async isNeeded(): Promise<boolean> {
    await this.#core.committer.poll();
    return !hasAdmin(this.#core.committer.config);
  }

  /** The token for a set-up link, if one is needed. */
  async invite(): Promise<string | undefined> {
    if (!(await this.isNeeded())) return undefined;
    const { committer, now } = this.#core;
    const link = { username: null, lifetime: LIFETIME };
    return (await committer.write((transaction) => issueLink(transaction, link, now()))).token;
  }

  async complete({ token, password, appFile }: Choices, peer: Peer): Promise<SignIn> {
    const core = this.#core;
    refuseRepeat(core.committer.config);
    const link = await findPasswordLink(core.database.reader, hashOfSecret(token), core.now());
    if (link?.username !== null) {
      const message = 'This set-up link is wrong or has expired. Restart Docket for a new one.';
      throw new Refusal('forbidden', message, { field: 'token' });
    }

    const passwordHash = await hashPassword(password);
    return core.committer.write(async (transaction) => {
      refuseRepeat(transaction.config);
      const user = await addFirstAdmin(transaction, passwordHash);
      const isEmpty = transaction.config.app.types.size === 0;
      if (appFile && isEmpty) await planPublish(core, appFile, user)(transaction);
      const act = { act: 'Set up Docket', username: user.username, address: peer.address };
      await recordAct(transaction, act, core.now());
      return beginSignIn(transaction, user, { ...peer, method: 'link' }, core.now());
    });
  }
}

function refuseRepeat(config: Config): void {
  if (hasAdmin(config)) throw new Refusal('forbidden', 'Docket is already set up. Sign in.');
}
