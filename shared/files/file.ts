import * as z from 'zod';
import type { Json } from '../model/document';
import { Refusal } from '../model/problem';

export const fileHash = z.string().regex(/^[0-9a-f]{64}$/, 'Expected a SHA-256 in lower-case hex');

export const fileName = z
  .string()
  .max(255)
  .regex(/^[^\p{Cc}\p{Cs}]+$/u, 'Expected a name without control characters');

export const mediaType = z
  .string()
  .max(255)
  .regex(/^[\w.+-]+\/[\w.+-]+$/, 'Expected a media type, such as image/jpeg');

export const UNKNOWN_TYPE = 'application/octet-stream';

/** The formats that every browser shows, and in which nothing can run. */
export const SAFE_IMAGES = ['image/jpeg', 'image/png', 'image/gif', 'image/webp'];

export const fileValue = z.strictObject({
  hash: fileHash,
  name: fileName,
  type: mediaType,
  size: z.int().nonnegative(),
});

/** What a field holds of a file. Only the hash is checked against the content. */
export type FileValue = z.output<typeof fileValue>;

/** How far one user's upload of a file has got. */
export const uploadState = z.object({ received: z.int(), isWhole: z.boolean() });

export type UploadState = z.output<typeof uploadState>;

/** The files in a value, or in lists of such. A refused command's value may be anything at all. */
export function filesOf(value: Json | undefined): FileValue[] {
  const items = Array.isArray(value) ? value.flat() : [value];
  return items.flatMap((item) => (item && fileValue.safeParse(item).data) || []);
}

export function isSameFile(a: FileValue, b: FileValue): boolean {
  return keyOfFile(a) === keyOfFile(b);
}

export function keyOfFile({ hash, name }: FileValue): string {
  return hash + name;
}

export function fileTooLarge(mostBytes: number): Refusal {
  return new Refusal('too_large', `A file may hold at most ${mostBytes} bytes.`);
}
