import type { Command } from '#shared/model/command';
import type { OutboxItem, Owed, Tables } from '../database';

/** By their form and not by the app, which may have lost the field since the work was done. */
export function hashesIn(value: unknown): Set<string> {
  return new Set(JSON.stringify(value ?? null).match(/(?<="hash":")[0-9a-f]{64}/g));
}

export function hashesAdded({ fields, base }: Pick<Command, 'fields' | 'base'>): string[] {
  const known = hashesIn(base);
  return [...hashesIn(fields)].filter((hash) => !known.has(hash));
}

/** Goes in the transaction that queues a command, so that its files cannot be forgotten (G1). */
export async function oweFiles(
  { owed }: Tables,
  command: Command,
  added = hashesAdded(command),
): Promise<void> {
  const { document } = command;
  if (added.length === 0) return;
  const files = { ...(await owed.get(document))?.files };
  for (const hash of added) files[hash] = null;
  await owed.put({ document, files });
}

export function isSending(owed: Owed | undefined): boolean {
  return Object.values(owed?.files ?? {}).includes(null);
}

/** The outbox less each action whose document still owes a file, and all that builds on one. */
export function* unheld(
  outbox: readonly OutboxItem[],
  owed: ReadonlyMap<string, Owed>,
): Iterable<OutboxItem> {
  const held = new Set<string>();
  for (const item of outbox) {
    const { id, kind, document, after = [] } = item.command;
    const waits = kind === 'act' && isSending(owed.get(document));
    if (waits || after.some((earlier) => held.has(earlier))) held.add(id);
    else yield item;
  }
}
