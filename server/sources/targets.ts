import { targetsIn, type Handled } from '#shared/model/job';
import type { Connection } from '../store/database';
import { addRelease, addTargets, removeTargets, stirSharers } from '../store/source-targets';
import { forgetGivenIfDeleted, writeGiven } from '../store/source-values';
import type { PlannedJob } from './jobs';

// What a source remembers of the documents, files and accounts that its items publish to.

interface Item {
  readonly source: string;
  readonly key: string;
  readonly isKnown: boolean;
  readonly before: Handled | undefined;
  /** The sources whose items may share a target with it. */
  readonly sharers: readonly string[];
}

/** An item that has failed keeps its targets, and gains those that it came to. */
export async function noteTargets(
  sql: Connection,
  item: Item,
  { problem, handled, harvest }: PlannedJob,
): Promise<unknown> {
  if (problem || !handled) return addTargets(sql, item, harvest?.targets ?? []);
  const targets = new Set(targetsIn(handled));
  const released = [...(harvest?.released ?? [])].filter((id) => !targets.has(id));
  if (item.isKnown) await dropTargets(sql, item, targets);
  return Promise.all([
    addTargets(sql, item, targets),
    ...released.map((document) => addRelease(sql, item, document)),
    ...[...(harvest?.given ?? [])].map(([id, values]) => writeGiven(sql, item.source, id, values)),
  ]);
}

export async function dropTargets(
  sql: Connection,
  item: Omit<Item, 'isKnown'>,
  kept: ReadonlySet<string> = new Set(),
): Promise<void> {
  await removeTargets(sql, item);
  const left = item.before ? targetsIn(item.before).filter((it) => !kept.has(it)) : [];
  for (const target of left) {
    await stirSharers(sql, item.sharers, target);
    await forgetGivenIfDeleted(sql, target);
  }
}
