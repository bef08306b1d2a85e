import { createHmac, timingSafeEqual } from 'node:crypto';
import { Refusal } from '#shared/model/problem';

// Signatures as Standard Webhooks (standardwebhooks.com) describes them.

const TOLERANCE_SECONDS = 300;
const SHORTEST_KEY = 16;
const KEY_PREFIX = 'whsec_';

export interface Signed {
  readonly id: string;
  /** In seconds since 1970. */
  readonly timestamp: string;
  /** Several, with spaces between, while a sender is changing its secret. */
  readonly signatures: string;
  readonly body: Uint8Array;
}

export function refuseUnsigned(message: Signed, secret: string, now: number): void {
  const { id, timestamp, signatures, body } = message;
  const hmac = createHmac('sha256', keyOf(secret)).update(`${id}.${timestamp}.`).update(body);
  const expected = Buffer.from(`v1,${hmac.digest('base64')}`);
  const isSigned = signatures
    .split(' ')
    .map((signature) => Buffer.from(signature))
    .some((given) => given.length === expected.length && timingSafeEqual(given, expected));
  if (!isSigned) throw new Refusal('unauthorized', 'The signature does not match.');

  if (Math.abs(now / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS) return;
  const text = `The timestamp must be within ${TOLERANCE_SECONDS} seconds of the server's clock.`;
  throw new Refusal('unauthorized', text);
}

function keyOf(secret: string): Buffer {
  const key = secret.startsWith(KEY_PREFIX)
    ? Buffer.from(secret.slice(KEY_PREFIX.length), 'base64')
    : Buffer.from(secret);
  if (key.length >= SHORTEST_KEY) return key;
  throw new Refusal(
    'unauthorized',
    `This webhook needs a secret of at least ${SHORTEST_KEY} bytes.`,
  );
}
