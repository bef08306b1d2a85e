import { uploadState, type UploadState } from '#shared/files/schemas';
import { Refusal } from '#shared/model/problem';
import { NoConnection, request, type Call } from '../../session/api';
import type { Device } from '../device';
import { hashesIn } from './owed';

/** Small enough for any proxy. The server keeps even the piece of a part that was cut off. */
const PART_BYTES = 512 * 1024;

/** Sends every file that the device owes. One that the server turns down holds up no other. */
export async function uploadOwed(
  device: Device,
  call: Pick<Call, 'token' | 'signal'>,
  /** Those turned down on this connection. On the next, the server's limit may be higher. */
  refused: Set<string>,
): Promise<void> {
  for (const { document, files } of device.mirror.owed.values()) {
    for (const [hash, reason] of Object.entries(files)) {
      if (reason !== null && wasRemoved(device, document, hash)) {
        await settle(device, document, hash);
      } else if (reason === null || !refused.has(hash)) {
        const refusal = await upload(device, hash, call);
        if (refusal) refused.add(hash);
        await settle(device, document, hash, refusal);
      }
    }
  }
}

function wasRemoved({ mirror, prediction }: Device, id: string, hash: string): boolean {
  const document = prediction.get(id);
  return document !== undefined && !hashesIn([document, mirror.inbox]).has(hash);
}

/** Gives the reason if the server will never take the file. */
async function upload(device: Device, hash: string, call: Call): Promise<string | undefined> {
  const content = await device.mirror.database.contents.get(hash);
  if (!content) return (await isThere(hash, call)) ? undefined : 'This device does not have it.';
  const { blob } = content;
  try {
    let state = await ask(`/uploads/${hash}`, call);
    while (!state.isWhole) {
      const offset = Math.min(state.received, blob.size);
      // Read apart from sending, so that an unreadable copy is not taken for a bad connection.
      const body = new Blob([await blob.slice(offset, offset + PART_BYTES).arrayBuffer()]);
      const path = `/uploads/${hash}?size=${blob.size}&offset=${offset}`;
      state = await ask(path, { ...call, method: 'PUT', body });
    }
    return undefined;
  } catch (error) {
    if (error instanceof DOMException) return 'The copy on this device can no longer be read.';
    const isFinal =
      error instanceof Refusal && ['too_large', 'invalid'].includes(error.problem.code);
    if (isFinal) return error.message;
    throw error;
  }
}

/** An inbox entry that is tried again can name a file that another device added. */
async function isThere(hash: string, call: Call): Promise<boolean> {
  try {
    return (await request<{ isWhole: boolean }>(`/files/${hash}/state`, call)).isWhole;
  } catch (error) {
    if (error instanceof Refusal && error.problem.code === 'not_found') return false;
    throw error;
  }
}

async function ask(path: string, call: Call): Promise<UploadState> {
  const { data } = uploadState.safeParse(await request(path, call));
  if (data) return data;
  throw new NoConnection();
}

/** With a refusal the file stays owed, and so on the device, but no longer holds an action back. */
function settle(device: Device, document: string, hash: string, refusal?: string): Promise<void> {
  const { database } = device.mirror;
  return device.change(() =>
    database.transaction('rw', database.owed, async ({ owed }) => {
      const { [hash]: settled, ...others } = (await owed.get(document))?.files ?? {};
      const files = refusal ? { ...others, [hash]: refusal } : others;
      if (Object.keys(files).length > 0) await owed.put({ document, files });
      else await owed.delete(document);
    }),
  );
}
