import { filesAdded, filesIn } from '#shared/files/held';
import type { Command } from '#shared/model/command';
import type { InboxEntry } from '#shared/model/inbox';
import type { User } from '#shared/model/user';
import type { Work } from '../commit/plans';
import { findUpload, holdingsIn, type Source } from '../store/files';
import type { RunFiles } from './run-files';
import { sourceSeen } from './sight';

export interface Bringer {
  readonly command: Command;
  readonly user: User;
  readonly device?: string;
  readonly superseded?: InboxEntry;
}

/** Notes whose upload each of a command's new files rests on, before any rule can copy it. */
export async function bringFiles(files: RunFiles, bringer: Bringer): Promise<void> {
  const { view } = files;
  const { type: name, document, fields } = bringer.command;
  const type = view.config.app.types.get(name);
  if (!type || !fields || filesIn(type, fields).length === 0) return;
  const stored = await view.document(document);
  for (const { hash } of filesAdded(type, stored?.fields ?? {}, fields)) {
    files.brought.set(hash, await sourceFor(files, bringer, hash));
  }
}

/** Keeps the files of a command that goes to the inbox (G1). */
export async function planEntryFiles(files: RunFiles, bringer: Bringer): Promise<Work<void>> {
  const { id, type: name, fields } = bringer.command;
  const type = files.view.config.app.types.get(name);
  const steps: Work<void>[] = [];
  for (const file of type ? filesIn(type, fields) : []) {
    const source = await sourceFor(files, bringer, file.hash);
    steps.push(files.hold(file, { kind: 'entry', holder: id }, source));
  }
  return async (transaction) => {
    for (const step of steps) await step(transaction);
  };
}

/** Naming a file gives nothing but the sender's promise, unless they have it or see it (G6). */
async function sourceFor({ view }: RunFiles, bringer: Bringer, hash: string): Promise<Source> {
  const { sql, config } = view;
  const { user, device, superseded } = bringer;
  // Whoever applies another's entry must not lend it their own sight.
  const [applied] = superseded
    ? await holdingsIn(sql, hash, { kind: 'entry', holder: superseded.id })
    : [];
  if (applied) return applied;

  const own = await findUpload(sql, hash, user.username);
  if (own?.isWhole) return own;
  const seen = await sourceSeen({ sql, config, user }, hash);
  // A device has the bytes itself, and need not wait for another that has promised them.
  const isUsable = seen && (seen.isWhole || device === undefined);
  return isUsable ? seen : { uploader: user.username, isWhole: false };
}
