import { rightsOn } from '#shared/access/rights';
import type { App } from '#shared/model/app';
import { linesOf, type Document } from '#shared/model/document';
import type { InboxEntry } from '#shared/model/inbox';
import type { User } from '#shared/model/user';
import { releaseEntry } from '../store/files';
import { writeEntry } from '../store/inbox';
import { removeReplay } from '../store/replays';
import type { Transaction } from './transaction';

/**
 * An entry is its author's to settle. It is also open to whoever may edit every field that it
 * holds, and so may see every value in it (G6).
 */
export function maySettle(
  app: App,
  user: User,
  { user: author, command }: InboxEntry,
  document: Document | undefined,
): boolean {
  if (user.admin || user.username === author) return true;
  const type = document && app.types.get(document.type);
  const rights = document && rightsOn(app, user, document);
  const names = Object.keys(command.fields ?? {});
  if (!type || !rights || names.length === 0) return false;

  return names.every((name) => {
    const sides = type.fields.get(name)?.columns ? [command.fields, command.base] : [];
    const lines = sides.flatMap((values) => linesOf(values?.[name]));
    const columns = lines.flatMap((line) => Object.keys(line ?? {})).filter((key) => key !== '_id');
    return rights.edit.has(name) && columns.every((key) => rights.view.has(`${name}.${key}`));
  });
}

export async function putInInbox(
  transaction: Transaction,
  entry: InboxEntry,
  settledBy: string | null,
): Promise<void> {
  const record = { entry, seq: transaction.nextSeq(), settledBy };
  await writeEntry(transaction.sql, record);
  if (settledBy !== null) {
    await releaseEntry(transaction.sql, entry.id);
    await removeReplay(transaction.sql, entry.id);
  }
  transaction.inbox.push(record);
}
