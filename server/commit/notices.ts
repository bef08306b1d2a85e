import { ADMINS } from '#shared/access/members';
import type { Connection } from '../store/database';
import { noticesAfter, type Notice } from '../store/notices';
import type { Commit } from './transaction';

/** Past this, a list of whom a commit concerns saves less than it costs. */
const MOST_PRINCIPALS = 500;

export function noticeOf(commit: Commit): Notice {
  const { from, through, documents, hasRunChanges, hasNotifications } = commit;
  const principals = new Set([
    ...documents.flatMap(({ before, after }) => [
      ADMINS,
      ...(before?.audience ?? []),
      ...after.audience,
    ]),
    ...commit.verdicts.map(({ username }) => `user:${username}`),
    ...commit.inbox.map(({ entry }) => `user:${entry.user}`),
  ]);
  const isListed = commit.isComplete && principals.size <= MOST_PRINCIPALS;
  const listed = isListed ? [...principals] : undefined;
  return { from, through, principals: listed, hasRunChanges, hasNotifications };
}

/** All that other processes have committed between two points, as one commit. */
export async function commitElsewhere(
  sql: Connection,
  from: number,
  through: number,
): Promise<Commit> {
  const notices = await noticesAfter(sql, from);
  const isWhole = notices[0]?.from === from && notices.at(-1)?.through === through;
  return {
    from,
    through,
    isComplete: isWhole && notices.every(({ principals }) => principals),
    hasRunChanges: !isWhole || notices.some(({ hasRunChanges }) => hasRunChanges),
    hasNotifications: !isWhole || notices.some(({ hasNotifications }) => hasNotifications),
    behind: [...new Set(notices.flatMap(({ principals = [] }) => principals))],
    documents: [],
    verdicts: [],
    inbox: [],
  };
}
