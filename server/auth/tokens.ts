import { createHash, randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { DAY } from '#shared/expressions/dates';
import type { User } from '#shared/model/user';
import type { Transaction } from '../commit/transaction';
import type { Core } from '../core';
import {
  addToken,
  findToken,
  removeExpired,
  removeToken,
  touchToken,
  type TokenRecord,
} from '../store/tokens';
import { newId } from '../ids';

/** A tablet may lie in a drawer for a season, and must still be able to send its work. */
const IDLE_LIFETIME = 90 * DAY;

/** Who a request comes from, and with which token. */
export interface Caller {
  readonly user: User;
  readonly tokenId: string;
}

interface Known extends Caller {
  /** The provider must get its say again, so its sign-ins end whether or not they are used. */
  readonly isProlongedByUse: boolean;
  usedAt: number;
  expiresAt: number;
}

interface Grant extends Partial<Pick<TokenRecord, 'name' | 'method' | 'address' | 'browser'>> {
  readonly username: string;
  /** In milliseconds. */
  readonly lifetime?: number;
}

/** Its alphabet is safe in a header, in an address and as a WebSocket subprotocol. */
export function randomSecret(): string {
  return randomBytes(32).toString('base64url');
}

/** A secret this long cannot be guessed, so a quick hash is enough. */
export function hashOfSecret(secret: string): string {
  return createHash('sha256').update(secret).digest('base64url');
}

/** With a name it is an API token, which lasts until it is revoked. */
export async function issueToken(
  { sql }: Transaction,
  grant: Grant,
  now: number,
): Promise<{ token: string; record: TokenRecord }> {
  const { username, name = null, lifetime = IDLE_LIFETIME } = grant;
  const { method = null, address = null, browser = null } = grant;
  const token = `docket_${randomSecret()}`;
  const createdAt = new Date(now).toISOString();
  const expiresAt = name === null ? new Date(now + lifetime).toISOString() : null;
  const record = {
    id: newId(),
    username,
    name,
    createdAt,
    usedAt: createdAt,
    expiresAt,
    method,
    address,
    browser,
  };
  await removeExpired(sql, username, createdAt);
  await addToken(sql, hashOfSecret(token), record);
  return { token, record };
}

export function revokeToken(transaction: Transaction, id: string): Promise<void> {
  return transaction.reconfigure(() => removeToken(transaction.sql, id));
}

/** Tells whose a token is. Whatever revokes one makes a new config, which empties the cache. */
export class Tokens {
  readonly #core: Core;
  readonly #known = new LRUCache<string, Known>({ max: 10_000 });
  #configVersion = 0;

  constructor(core: Core) {
    this.#core = core;
  }

  /** Answers from memory alone, which does for all but a token's first request. */
  recall(token: string): Caller | undefined {
    const { version } = this.#core.committer.config;
    if (version !== this.#configVersion) this.#known.clear();
    this.#configVersion = version;
    const known = this.#known.get(token);
    return known && this.#use(known) ? known : undefined;
  }

  async identify(token: string): Promise<Caller | undefined> {
    const recalled = this.recall(token);
    if (recalled) return recalled;

    const { committer, database } = this.#core;
    await committer.poll();
    const { config } = committer;
    const record = await findToken(database.reader, hashOfSecret(token));
    const user = record && config.users.get(record.username);
    if (!record || !user?.active) return undefined;
    const known = {
      user,
      tokenId: record.id,
      isProlongedByUse: record.expiresAt !== null && record.method !== 'provider',
      usedAt: Date.parse(record.usedAt),
      expiresAt: record.expiresAt === null ? Infinity : Date.parse(record.expiresAt),
    };
    if (config.version === this.#configVersion) this.#known.set(token, known);
    return this.#use(known) ? known : undefined;
  }

  /** Use renews a sign-in, at the cost of one write a day. */
  #use(known: Known): boolean {
    const { committer, now, report } = this.#core;
    const time = now();
    if (known.expiresAt <= time) return false;
    if (time - known.usedAt > DAY) {
      known.usedAt = time;
      if (known.isProlongedByUse) known.expiresAt = time + IDLE_LIFETIME;
      const use = {
        id: known.tokenId,
        usedAt: new Date(time).toISOString(),
        expiresAt: known.expiresAt === Infinity ? null : new Date(known.expiresAt).toISOString(),
      };
      committer.write(({ sql }) => touchToken(sql, use)).catch(report);
    }
    return true;
  }
}
