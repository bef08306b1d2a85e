import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import { Refusal } from '#shared/model/problem';

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts what the database must not hold in the clear. Its key is kept outside the database. */
export class Vault {
  readonly #sealing: Buffer;
  readonly #deriving: Buffer;

  constructor(key: Uint8Array | string) {
    this.#sealing = Buffer.from(hkdfSync('sha256', key, '', 'seal', 32));
    this.#deriving = Buffer.from(hkdfSync('sha256', key, '', 'derive', 32));
  }

  seal(value: unknown): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv('aes-256-gcm', this.#sealing, nonce);
    const text = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
    return Buffer.concat([nonce, cipher.getAuthTag(), text]).toString('base64');
  }

  open<T>(sealed: string): T {
    const bytes = Buffer.from(sealed, 'base64');
    const decipher = createDecipheriv('aes-256-gcm', this.#sealing, bytes.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    try {
      const text = decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES));
      return JSON.parse(Buffer.concat([text, decipher.final()]).toString());
    } catch {
      const message = 'A stored secret was encrypted with another key than this server has.';
      throw new Refusal('failed', message);
    }
  }

  /** Always the same for one value, and unguessable without the key. */
  derive(value: unknown): string {
    return createHmac('sha256', this.#deriving).update(JSON.stringify(value)).digest('base64url');
  }
}
