import type { FieldEdits } from '#shared/engine/settle';
import { typeNamed } from '#shared/model/app';
import { pick } from '#shared/model/change';
import type { Command } from '#shared/model/command';
import type { InboxEntry } from '#shared/model/inbox';
import type { Device } from './device';
import type { Drafts, Subject } from './drafts';
import { loadEngine } from './engine';
import { splitOrphans, type Split } from './orphans';
import { Batch, openEntries, type Intent } from './outbox';

function subjectOf({ prediction }: Device, { command, problem }: InboxEntry): Subject {
  const { type, document, kind } = command;
  const isNew = kind === 'create' && problem !== undefined && !prediction.get(document);
  return { type, document, isNew };
}

/** The values that only this entry holds: after a clash, the rest has been applied. */
function unappliedOf({ command: { fields = {}, base = {} }, ...entry }: InboxEntry): FieldEdits {
  if (entry.problem) return { fields, base };
  const names = entry.clashes.map(({ field }) => field);
  return { fields: pick(fields, names), base: pick(base, names) };
}

/** The entry's values win only over those that its user was shown beside them (G8). */
async function editsFor(device: Device, entry: InboxEntry): Promise<Split> {
  const { editsOf } = await loadEngine();
  const subject = subjectOf(device, entry);
  const type = device.mirror.app.types.get(subject.type);
  const current = device.prediction.get(subject.document);
  if (!type || (!current && !subject.isNew)) return { edits: unappliedOf(entry) };
  const isAsShown = current !== undefined && current.version <= (entry.version ?? 0);
  const wasShown = (name: string): boolean =>
    isAsShown && (entry.problem?.changes ?? []).some(({ field }) => field === name);

  const wanted = editsOf(type, entry, current?.fields ?? {}, wasShown);
  const { edits } = await splitOrphans(device, subject, wanted);
  const { orphans } = await splitOrphans(device, subject, unappliedOf(entry));
  return { edits, orphans };
}

/** Sends a refused command again, or for a clash the user's own values, and what waited for it. */
export async function applyEntry(
  device: Device,
  entry: InboxEntry,
  answers?: Command['answers'],
): Promise<void> {
  const inbox = openEntries(device);
  if (!inbox.some(({ id }) => id === entry.id)) return;
  const { command, problem, version = command.seenVersion } = entry;
  const { type, document, title } = command;
  const edit: Intent = { kind: 'edit', type, document, title };
  // A yes was given to the question as it read then (G9).
  const earlier = problem?.code === 'stale' ? {} : command.answers;
  const again: Intent = problem
    ? { ...command, seenVersion: version, answers: { ...earlier, ...answers } }
    : edit;
  const { edits, orphans }: Partial<Split> =
    command.kind === 'comment' ? {} : await editsFor(device, entry);

  const batch = new Batch(device);
  batch.add({ ...again, ...edits, supersedes: entry.id });
  if (orphans) batch.add({ ...edit, ...orphans }, true);
  batch.release(entry.id, inbox);
  await batch.store();
}

/**
 * Opens the entry's values as a draft, beneath whatever has been typed since. Sending that draft
 * settles the entry, unless the draft could not take all of its values (G1).
 */
export async function correctEntry(
  device: Device,
  drafts: Drafts,
  entry: InboxEntry,
): Promise<void> {
  const { mergeValues } = await loadEngine();
  const subject = subjectOf(device, entry);
  const { edits, orphans } = await editsFor(device, entry);
  const typed = drafts.get(subject.document)?.fields ?? {};
  const shared = Object.keys(edits.fields).filter((name) => name in typed);
  const { values, clashes } = mergeValues(typeNamed(device.mirror.app, subject.type).fields, {
    base: pick(edits.base, shared),
    mine: pick(edits.fields, shared),
    theirs: typed,
  });
  const isWhole = !orphans && clashes.length === 0;
  const seenVersion = entry.version ?? entry.command.seenVersion ?? 0;
  const more = { base: edits.base, seenVersion, ...(isWhole && { supersedes: entry.id }) };
  await drafts.set(subject, { ...edits.fields, ...values }, more);
}

export async function discardEntry(device: Device, { id, command }: InboxEntry): Promise<void> {
  const batch = new Batch(device);
  batch.add(
    { kind: 'discard', type: command.type, document: command.document, supersedes: id },
    true,
  );
  await batch.store();
}
