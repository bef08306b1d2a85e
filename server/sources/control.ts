import { codePointKey, compareKeys } from '#shared/expressions/text';
import { refuseUnknownParameters, sourceNamed, type App, type Source } from '#shared/model/app';
import type { MissingItem, Preview, PreviewRequest, SourceState } from '#shared/model/crawl';
import type { Values } from '#shared/model/document';
import { byName } from '#shared/model/names';
import { Refusal } from '#shared/model/problem';
import { crawlName, NO_LINEAGE, type CrawlTask } from '#shared/model/task';
import type { User } from '#shared/model/user';
import { enqueue } from '../commit/enqueue';
import type { Transaction } from '../commit/transaction';
import type { Core } from '../core';
import { upcoming } from '../schedules/upcoming';
import type { Connection } from '../store/database';
import { listRuns, type RunHead } from '../store/runs';
import { countFailures } from '../store/source-failures';
import { findContent, missingItems } from '../store/source-items';
import { releasedByItem } from '../store/source-targets';
import { changeSource, findSource, type SourceRecord } from '../store/sources';
import { listingOf, type Listed } from './listing';

// What admins ask of sources, and tell them.

type State = Omit<SourceState, 'crawl'> & { readonly crawl?: RunHead };

export async function statesOf(sql: Connection, app: App): Promise<State[]> {
  const schedules = byName(await upcoming(sql, app, 1));
  const states: State[] = [];
  for (const source of app.sources.values()) {
    const [next = null] = schedules.get(crawlName(source.name))?.next ?? [];
    states.push({ ...(await stateOf(sql, source)), next });
  }
  return states;
}

async function stateOf(sql: Connection, source: Source): Promise<Omit<State, 'next'>> {
  const { name, label, connector, identities, parameters } = source;
  const { items, listedAt, held } = await findSource(sql, name);
  const [running] = await listRuns(sql, { name: crawlName(name), state: 'sent' }, 1);
  const [newest] = await listRuns(sql, { name: crawlName(name) }, 1);
  return {
    name,
    label,
    connector: connector.kind,
    identities,
    parameters,
    items,
    listedAt,
    held,
    failures: await countFailures(sql, name),
    crawl: running ?? newest,
  };
}

export async function queueCrawl(
  core: Core,
  transaction: Transaction,
  { username }: User,
  task: CrawlTask,
): Promise<RunHead> {
  const source = sourceNamed(transaction.config.app, task.source);
  refuseUnknownParameters(source, task.parameters);
  const [run] = await enqueue(core, transaction, { task, lineage: NO_LINEAGE, user: username });
  return run as RunHead;
}

/** `crawl` says which deletions the admin has seen, so that no others are decided in their place. */
export async function releaseDeletions(
  transaction: Transaction,
  name: string,
  crawl: string | undefined,
): Promise<NonNullable<SourceRecord['held']>> {
  const { label } = sourceNamed(transaction.config.app, name);
  const { held } = await findSource(transaction.sql, name);
  if (!held) throw new Refusal('conflict', `${label} has no deletions that wait.`);
  if (crawl !== undefined && crawl !== held.crawl) {
    throw new Refusal('conflict', 'A later crawl has changed these deletions. Look at them again.');
  }
  await changeSource(transaction.sql, name, { held: null });
  transaction.nextSeq();
  transaction.hasRunChanges = true;
  return held;
}

/** An item that is still there stands for the documents that it has released. */
export async function heldItems(
  sql: Connection,
  name: string,
  after: string,
  limit: number,
): Promise<MissingItem[]> {
  const { held } = await findSource(sql, name);
  if (!held) return [];
  const items = new Map<string, Values>();
  for (const { key, count } of await releasedByItem(sql, name, after, limit)) {
    items.set(key, { documents: count });
  }
  for (const { key } of await missingItems(sql, name, held.listing, after, limit)) {
    items.set(key, (await findContent(sql, name, key))?.handled.item ?? {});
  }
  const inOrder = [...items].sort(([a], [b]) => compareKeys(codePointKey(a), codePointKey(b)));
  return inOrder.slice(0, limit).map(([key, item]) => ({ key, item }));
}

/** Reads a connector's first items, and runs no rules. */
export async function preview(core: Core, { limit, ...wishes }: PreviewRequest): Promise<Preview> {
  const found: Listed[] = [];
  for await (const batch of listingOf(core, { ...wishes, batchSize: 1 })) {
    if (found.push(...batch) > limit) break;
  }
  const items = found.slice(0, limit).map(({ key, item, fault }) => {
    const isRepeated = found.find((other) => other.key === key)?.item !== item;
    const repeat = isRepeated ? 'An earlier item has the same key.' : undefined;
    return { key, item, fault: fault ?? repeat };
  });
  return { items, hasMore: found.length > limit };
}
