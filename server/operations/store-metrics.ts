import { Gauge, Registry } from 'prom-client';
import type { Core } from '../core';
import { recentBackups } from '../store/backups';
import { isHeld, WHOLE_QUEUE } from '../store/lanes';
import { findSource } from '../store/sources';
import { countOpenEntries, countRunsIn, longestWaiting, watchedListeners } from '../store/vitals';

function secondsAt(time: string | null | undefined): number {
  return time ? Date.parse(time) / 1000 : 0;
}

/** Read anew for each scrape. Every server that shares the database gives the same. */
export async function storeMetrics({ database, committer, now }: Core): Promise<Registry> {
  const sql = database.reader;
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `docket_${name}`, help, labelNames, registers: [registry] });

  const runs = gauge('runs', 'Runs that wait, are under way or have failed.', 'state');
  for (const state of ['pending', 'sent', 'error'] as const) {
    runs.set({ state }, await countRunsIn(sql, state));
  }
  const since = await longestWaiting(sql);
  const age = since ? Math.max(now() / 1000 - secondsAt(since), 0) : 0;
  gauge('queue_age_seconds', 'The age of the first run that waits and is not put off.').set(age);
  gauge('queue_held', 'Whether the queue is held.').set(Number(await isHeld(sql, WHOLE_QUEUE)));
  gauge('inbox_entries', 'Entries that wait for a person.').set(await countOpenEntries(sql));

  const backups = (await recentBackups(sql)).filter(({ state }) => state !== 'running');
  const made = secondsAt(backups.find(({ state }) => state === 'done')?.startedAt);
  gauge('backup_timestamp_seconds', 'When the last good backup began, or 0.').set(made);
  gauge('backup_failed', 'Whether the last one failed.').set(
    Number(backups[0]?.state === 'failed'),
  );

  const listed = gauge('crawl_timestamp_seconds', 'When a source was last listed, or 0.', 'source');
  const items = gauge('crawl_items', 'The items that a source is known to have.', 'source');
  const held = gauge('crawl_deletions_held', 'Whether deletions wait for an admin.', 'source');
  for (const source of committer.config.app.sources.keys()) {
    const record = await findSource(sql, source);
    listed.set({ source }, secondsAt(record.listedAt));
    items.set({ source }, record.items);
    held.set({ source }, Number(record.held !== null));
  }

  const up = gauge('sql_listener_up', 'Whether a listener reaches its database.', 'connection');
  for (const { id, problem } of await watchedListeners(sql)) {
    up.set({ connection: id }, Number(problem === null));
  }
  return registry;
}
