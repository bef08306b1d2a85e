import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { Semaphore } from 'async-mutex';
import { fileTooLarge, SAFE_IMAGES, UNKNOWN_TYPE } from '#shared/files/file';
import { mediaType } from '#shared/files/schemas';
import type { FileValue } from '#shared/files/file';
import { DEFAULT_LIMITS } from '#shared/model/limits';
import { NoConnection, request } from '../../session/api';

const SLICE_BYTES = 1024 * 1024;

/** A browser has six connections to a server, and the rest of the app needs some. */
const downloads = new Semaphore(2);

/** Patient enough for a line of 10 kB a second. */
function deadlineFor({ size }: FileValue): AbortSignal {
  return AbortSignal.timeout(30_000 + Math.round(size / 10));
}

/** In slices, so that the page stays alive. The browser's own digest needs a secure page. */
async function hashOf(blob: Blob): Promise<string> {
  const digest = sha256.create();
  for (let at = 0; at < blob.size; at += SLICE_BYTES) {
    digest.update(new Uint8Array(await blob.slice(at, at + SLICE_BYTES).arrayBuffer()));
  }
  return bytesToHex(digest.digest());
}

/** A copy is opened under the app's own origin, so it must never pass for a page or a script. */
export function inert(blob: Blob): Blob {
  return new Blob([blob], { type: SAFE_IMAGES.includes(blob.type) ? blob.type : UNKNOWN_TYPE });
}

/** What a field takes for this file. */
export async function describe(file: File): Promise<FileValue> {
  if (file.size > DEFAULT_LIMITS.fileBytes) throw fileTooLarge(DEFAULT_LIMITS.fileBytes);
  const hash = await hashOf(file);
  const name = file.name.toWellFormed().replace(/\p{Cc}/gu, ' ') || 'Unnamed';
  const type = mediaType.safeParse(file.type).data ?? UNKNOWN_TYPE;
  return { hash, name, type, size: file.size };
}

export async function hasArrived(hash: string, token?: string): Promise<boolean> {
  return (await request<{ isWhole: boolean }>(`/files/${hash}/state`, { token })).isWhole;
}

export function download(file: FileValue, token?: string): Promise<Blob> {
  return downloads.runExclusive(() => fetchWhole(file, token));
}

/** The hash tells the file from a part of it, and from a Wi-Fi portal's page. */
async function fetchWhole(file: FileValue, token?: string): Promise<Blob> {
  const headers = { Authorization: `Bearer ${token}` };
  const blob = await fetch(`/api/files/${file.hash}`, { headers, signal: deadlineFor(file) })
    .then((response) => response.blob())
    .catch(() => undefined);
  if (blob && (await hashOf(blob)) === file.hash) return inert(blob);
  throw new NoConnection();
}
