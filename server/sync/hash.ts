import { createHash } from 'node:crypto';

/** Short, since each cursor carries several. */
export function hashOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 11);
}
