import type { Stray } from '#shared/model/backup';
import { sameValue } from '#shared/model/change';
import type { Document } from '#shared/model/document';
import type { Core } from '../core';
import type { Connection } from '../store/database';
import { findRecord } from '../store/documents';
import { firstEntryAfter } from '../store/history';
import { allStrays, lastRestore, writeStray } from '../store/restores';

// What REST, an import or a schedule did after the backup, no device has a command for. Devices do
// have the documents that came of it. Nothing vouches for those, so they are only shown to admins.

async function strayOf(sql: Connection, user: string, copy: Document): Promise<Stray | undefined> {
  const record = await findRecord(sql, copy.id);
  if (!record) return { user, document: copy, isMissing: true };
  const { status, fields, version } = record.document;
  const isSame = Object.entries(copy.fields).every(([name, it]) => sameValue(it, fields[name]));
  if (isSame && status === copy.status) return undefined;
  const later = await firstEntryAfter(sql, copy.id, copy.updatedAt);
  const versionThen = later ? later.version - 1 : version;
  return versionThen < copy.version ? { user, document: copy, isMissing: false } : undefined;
}

export async function keepStrays(
  core: Core,
  user: string,
  copies: readonly Document[],
): Promise<void> {
  if (copies.length === 0) return;
  await core.committer.write(async ({ sql }) => {
    if (!(await lastRestore(sql))) return;
    for (const copy of copies) {
      if (await strayOf(sql, user, copy)) await writeStray(sql, user, copy);
    }
  });
}

/** Those that replays have not made good since they came. A document may come from several users. */
export async function* openStrays(sql: Connection): AsyncIterable<Stray> {
  for await (const { user, copy } of allStrays(sql)) {
    const stray = await strayOf(sql, user, copy);
    if (stray) yield stray;
  }
}
