import { editsOf, type FieldEdits } from '#shared/engine/settle';
import type { Command } from '#shared/model/command';
import type { InboxEntry } from '#shared/model/inbox';
import type { Device } from './device';
import type { Drafts } from './drafts';
import { Batch, openEntries, type Intent } from './outbox';

/** The entry's values win only over those that its user was shown beside them (G8). */
function editsFor(device: Device, entry: InboxEntry): Partial<FieldEdits> {
  const { command, problem } = entry;
  const type = device.mirror.app.types.get(command.type);
  if (!type) return { fields: command.fields, base: command.base };
  const current = device.prediction.get(command.document);
  const wasShown = (name: string): boolean =>
    current !== undefined && (problem?.changes ?? []).some(({ field }) => field === name);
  return editsOf(type, entry, current?.fields ?? {}, wasShown);
}

/** Sends a refused command again, or for a clash the user's own values, and what waited for it. */
export async function applyEntry(
  device: Device,
  entry: InboxEntry,
  answers?: Command['answers'],
): Promise<void> {
  const { command, problem, version = command.seenVersion } = entry;
  const { type, document, title } = command;
  const again: Intent = problem
    ? { ...command, seenVersion: version, answers: { ...command.answers, ...answers } }
    : { kind: 'edit', type, document, title };
  const batch = new Batch(device);
  batch.add({ ...again, ...editsFor(device, entry), supersedes: entry.id });
  batch.release(entry.id, openEntries(device));
  await batch.store();
}

/** Opens the entry's values as a draft. Sending that draft settles the entry. */
export function correctEntry(device: Device, drafts: Drafts, entry: InboxEntry): Promise<void> {
  const { type, document, kind } = entry.command;
  const { fields = {}, base = {} } = editsFor(device, entry);
  const subject = { type, document, isNew: kind === 'create' && entry.problem !== undefined };
  const typedSince = drafts.get(document)?.fields;
  return drafts.set(subject, { ...fields, ...typedSince }, { base, supersedes: entry.id });
}

export async function discardEntry(device: Device, { id, command }: InboxEntry): Promise<void> {
  const batch = new Batch(device);
  batch.add(
    { kind: 'discard', type: command.type, document: command.document, supersedes: id },
    true,
  );
  await batch.store();
}
