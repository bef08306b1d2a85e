import { randomUUID } from 'node:crypto';
import { constants } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Refusal } from '#shared/model/problem';
import type { FileRequest } from '#shared/rules/publish-to-file';
import type { Caller } from '../effects/effect';
import { Fence, isInside, refusalOf } from './fence';

const { O_APPEND, O_CREAT, O_NOFOLLOW, O_NONBLOCK, O_WRONLY } = constants;

/** A link to nothing has passed the fence by its own place, and a pipe could block for ever. */
const APPENDING = O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK;

/** What Publish to File asks for. */
export const publishFile: Caller = async (core, request) => {
  const { name, content, append, ...given } = request as FileRequest;
  try {
    const fence = await Fence.of(core);
    const folder = await fence.admit(given.folder);
    const path = await fence.admit(join(folder, name));
    if (path === folder || !isInside(folder, path) || name.split(/[/\\]/).includes('..')) {
      throw new Refusal('failed', `"${name}" is not the name of a file in "${given.folder}".`);
    }
    if (content === null) await rm(path, { force: true });
    else await write(path, content, append);
    return { answer: null, hasSucceeded: true };
  } catch (error) {
    throw refusalOf(error);
  }
};

async function write(path: string, content: string, append: boolean): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  if (append) return writeFile(path, `${content}\n`, { flag: APPENDING, flush: true });
  // Whoever reads the folder never finds half a file.
  const draft = join(dirname(path), `.${randomUUID()}.part`);
  try {
    await writeFile(draft, content, { flag: 'wx', flush: true });
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
