import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { Semaphore } from 'async-mutex';
import { checkPassword, LONGEST_PASSWORD } from '#shared/model/user';
import { Throttled } from './throttle';

interface Cost {
  readonly N: number;
  readonly r: number;
  readonly p: number;
}

/** 16 MB for each hash. Every hash names its own cost, so this can rise and lock nobody out. */
const COST: Cost = { N: 2 ** 14, r: 8, p: 5 };
const SALT_BYTES = 16;
const KEY_BYTES = 32;

/** Half of Node's thread pool, which files are read through too. */
const threads = new Semaphore(2);
const MAX_WAITING = 200;
let waiting = 0;

/** No password matches it, and finding that out takes as long as for any other hash. */
const DECOY = spell(COST, randomBytes(SALT_BYTES), randomBytes(KEY_BYTES));

export async function hashPassword(password: string): Promise<string> {
  checkPassword(password);
  const salt = randomBytes(SALT_BYTES);
  return spell(COST, salt, await deriveKey(password, salt, COST));
}

export async function matchesHash(password: string, hash = DECOY): Promise<boolean> {
  if (password.length > LONGEST_PASSWORD) return false;
  const [, N, r, p, salt = '', key = ''] = hash.split('$');
  const cost = { N: Number(N), r: Number(r), p: Number(p) };
  const derived = await deriveKey(password, Buffer.from(salt, 'base64'), cost);
  return timingSafeEqual(derived, Buffer.from(key, 'base64'));
}

function spell({ N, r, p }: Cost, salt: Buffer, key: Buffer): string {
  return ['scrypt', N, r, p, salt.toString('base64'), key.toString('base64')].join('$');
}

async function deriveKey(password: string, salt: Buffer, cost: Cost): Promise<Buffer> {
  if (waiting >= MAX_WAITING) throw new Throttled('Too many people are signing in at once.', 10);
  waiting += 1;
  const [, release] = await threads.acquire();
  try {
    // Keyboards differ in how they compose an accented letter.
    const text = password.normalize('NFKC');
    const options = { ...cost, maxmem: 256 * cost.N * cost.r };
    return await new Promise((resolve, reject) => {
      scrypt(text, salt, KEY_BYTES, options, (error, key) =>
        error ? reject(error) : resolve(key),
      );
    });
  } finally {
    waiting -= 1;
    release();
  }
}
