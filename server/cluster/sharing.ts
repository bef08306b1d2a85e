import { hash as hashOf } from 'node:crypto';
import { Readable } from 'node:stream';
import { Refusal } from '#shared/model/problem';
import type { Core } from '../core';
import { putFile } from '../files/put-file';
import { findSetting, writeSetting } from '../store/settings';
import { writeUpload } from '../store/files';
import { NEVER } from '../timestamp';
import type { Vault } from '../vault';

export function markOf(vault: Vault): { content: Buffer; hash: string } {
  const content = Buffer.from(vault.derive('mark'));
  return { content, hash: hashOf('sha256', content) };
}

/**
 * A server with a key or a file store of its own would look healthy, and lose every other secret
 * or photo. So the first leaves a mark made with its key among its files, and the rest look for it.
 */
export async function refuseUnshared({ committer, database, files, vault }: Core): Promise<void> {
  if (!database.switchboard) return;
  const { content, hash } = markOf(vault);

  const marked = await committer.write(async ({ sql }) => {
    const earlier = await findSetting(sql, 'mark');
    if (earlier) return earlier;
    await putFile(files, { hash, bytes: Readable.from([content]) });
    // An upload of that date is never pruned.
    await writeUpload(sql, hash, { uploader: '', isWhole: true }, NEVER);
    await writeSetting(sql, 'mark', hash);
    return hash;
  });

  if (marked !== hash) {
    const message =
      'This database was set up with another secret key. Give every server the same DOCKET_SECRET_KEY, or the same data folder.';
    throw new Refusal('invalid', message);
  }
  if (!(await files.find(hash))) {
    const message =
      'The files of this database are not here. Give every server the same data folder, or the same DOCKET_FILES_URL.';
    throw new Refusal('invalid', message);
  }
}
