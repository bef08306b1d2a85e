import type { FileValue } from '../files/file';
import { filesIn } from '../files/held';
import type { Document } from '../model/document';
import { Refusal } from '../model/problem';
import type { Context } from './context';

// How rules reach the content of files. A device stops predicting at a store or a read.

/** Makes a file of some bytes, for a field or an email to take. It is stored before the commit. */
export async function storeFile(
  { run }: Context,
  bytes: Uint8Array,
  described: Pick<FileValue, 'name' | 'type'>,
): Promise<FileValue> {
  await run.server.pause();
  return run.server.files.add(bytes, described);
}

/** A file that is still on its way refuses the action, so that nothing is made with a gap in it. */
export async function readFile(context: Context, file: FileValue): Promise<Uint8Array> {
  const { server } = context.run;
  await server.pause();
  const bytes = await server.files.read(file.hash, context.subject.document?.id);
  if (bytes) return bytes;
  throw gaps(1);
}

/** A device leaves this to the server, and holds an action back until its own files are up. */
export async function refuseGaps({ run }: Context, document: Document): Promise<void> {
  const files = run.host.server?.files;
  if (!files) return;
  let count = 0;
  for (const { hash, path } of filesIn(run.typeOf(document), document.fields)) {
    if (!(await files.isWhole(hash, document.id, path))) count += 1;
  }
  if (count > 0) throw gaps(count);
}

/** It gives no name or number, since the files may be in a hidden field (G6). */
function gaps(count: number): Refusal {
  const message =
    'This needs files that have not reached the server yet. Try again once they have.';
  return new Refusal('pending_files', message, { detail: `Still to arrive: ${count}.` });
}
