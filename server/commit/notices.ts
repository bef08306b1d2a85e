import type { Connection } from '../store/database';
import { findRecord } from '../store/documents';
import { noticesAfter, type Notice } from '../store/notices';
import type { Commit, Elsewhere } from './transaction';

/** Past this many, readers are quicker to pull documents than to be handed them. */
const MAX_DOCUMENTS = 200;

export function noticeOf(commit: Commit): Notice {
  const { from, through, documents, hasRunChanges, hasNotifications } = commit;
  const notice = { from, through, hasRunChanges, hasNotifications };
  if (!commit.isComplete || documents.length > MAX_DOCUMENTS) return notice;
  const subjects = {
    documents: documents.map(({ before, after }) => ({
      id: after.document.id,
      former: before?.audience ?? [],
    })),
    devices: commit.verdicts.map(({ username, device }) => ({ username, device })),
    inboxes: commit.inbox.map(({ entry }) => entry.user),
  };
  return { ...notice, subjects };
}

/** All that other processes have committed between two points, as one commit. */
export async function commitElsewhere(
  sql: Connection,
  from: number,
  through: number,
): Promise<Commit> {
  const notices = await noticesAfter(sql, from);
  const isWhole = notices[0]?.from === from && notices.at(-1)?.through === through;
  const elsewhere = isWhole ? await readSubjects(sql, notices) : undefined;
  return {
    from,
    through,
    isComplete: elsewhere !== undefined,
    hasRunChanges: !isWhole || notices.some(({ hasRunChanges }) => hasRunChanges),
    hasNotifications: !isWhole || notices.some(({ hasNotifications }) => hasNotifications),
    elsewhere,
    documents: [],
    verdicts: [],
    inbox: [],
  };
}

/** Each document is read once here, instead of once for each of its readers. */
async function readSubjects(sql: Connection, notices: Notice[]): Promise<Elsewhere | undefined> {
  const all = notices.flatMap(({ subjects }) => subjects ?? []);
  const formers = new Map<string, string[]>();
  for (const { id, former } of all.flatMap(({ documents }) => documents)) {
    formers.set(id, [...new Set([...(formers.get(id) ?? []), ...former])]);
  }
  if (all.length < notices.length || formers.size > MAX_DOCUMENTS) return undefined;

  const records = await Promise.all([...formers.keys()].map((id) => findRecord(sql, id)));
  return {
    documents: records.flatMap((record) =>
      record ? { record, former: formers.get(record.document.id) ?? [] } : [],
    ),
    devices: all.flatMap(({ devices }) => devices),
    inboxes: all.flatMap(({ inboxes }) => inboxes),
  };
}
