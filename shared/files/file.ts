import { isRecord, type Json } from '../model/document';
import { Refusal } from '../model/problem';

export const FILE_HASH = /^[0-9a-f]{64}$/;
export const FILE_NAME = /^[^\p{Cc}\p{Cs}]+$/u;
export const MEDIA_TYPE = /^[\w.+-]+\/[\w.+-]+$/;

/** Of a name or a media type. */
export const MAX_CHARACTERS = 255;

export const UNKNOWN_TYPE = 'application/octet-stream';

/** The formats that every browser shows, and in which nothing can run. */
export const SAFE_IMAGES = ['image/jpeg', 'image/png', 'image/gif', 'image/webp'];

/** What a field holds of a file. Only the hash is checked against the content. */
export type FileValue = Readonly<{ hash: string; name: string; type: string; size: number }>;

/** With its keys in their one order. Undefined unless the value is a file and no more than that. */
export function fileOf(value: Json | undefined): FileValue | undefined {
  if (!isRecord(value)) return undefined;
  const { hash, name, type, size, ...others } = value;
  const isNamed = fits(hash, FILE_HASH) && fits(name, FILE_NAME) && fits(type, MEDIA_TYPE);
  const hasSize = typeof size === 'number' && Number.isSafeInteger(size) && size >= 0;
  return isNamed && hasSize && Object.keys(others).length === 0
    ? { hash, name, type, size }
    : undefined;
}

function fits(value: Json | undefined, pattern: RegExp): value is string {
  return typeof value === 'string' && value.length <= MAX_CHARACTERS && pattern.test(value);
}

/** The files in a value, or in lists of such. A refused command's value may be anything at all. */
export function filesOf(value: Json | undefined): FileValue[] {
  const items = Array.isArray(value) ? value.flat() : [value];
  return items.flatMap((item) => fileOf(item) ?? []);
}

export function isSameFile(a: FileValue, b: FileValue): boolean {
  return keyOfFile(a) === keyOfFile(b);
}

export function keyOfFile({ hash, name }: FileValue): string {
  return hash + name;
}

export function fileTooLarge(maxBytes: number): Refusal {
  return new Refusal('too_large', `A file may hold at most ${maxBytes} bytes.`);
}
