import { buffer } from 'node:stream/consumers';
import type { Email } from '#shared/model/messages';
import { Refusal } from '#shared/model/problem';
import type { Core } from '../core';
import { Postponed } from '../effects/effect';
import type { Connection } from '../store/database';
import { findUpload } from '../store/files';

export interface Attachment {
  readonly filename: string;
  readonly content: Buffer;
}

/** An email never goes with a gap: it waits until the last of its files has arrived. */
export async function attachedFiles(core: Core, files: Email['files']): Promise<Attachment[]> {
  async function haveArrived(sql: Connection): Promise<boolean> {
    for (const { hash, uploader } of files) {
      if (!(await findUpload(sql, hash, uploader))?.isWhole) return false;
    }
    return true;
  }
  if (!(await haveArrived(core.database.reader))) {
    throw new Postponed('Its files have not all reached the server yet.', haveArrived);
  }

  const { attachmentBytes } = core.limits;
  const attachments: Attachment[] = [];
  let size = 0;
  for (const { hash, name } of files) {
    const content = await core.files.find(hash);
    if (!content) throw new Refusal('failed', `${name} is missing from the server's files.`);
    if ((size += content.size) > attachmentBytes) {
      throw new Refusal('failed', `An email's files may hold at most ${attachmentBytes} bytes.`);
    }
    attachments.push({ filename: name, content: await buffer(content.stream()) });
  }
  return attachments;
}
