import { deepEqual } from 'fast-equals';
import { rightsOn, type Rights } from '../access/rights';
import { equals } from '../filters/filter';
import type { DocumentType, Trigger } from '../model/app';
import { sameValue } from '../model/change';
import type { Document, Json, Values } from '../model/document';
import { Refusal } from '../model/problem';
import type { Crud } from '../model/task';
import type { User } from '../model/user';
import type { Context } from './context';
import { derive } from './derive';
import type { Run } from './run';
import { isSkipped } from './trigger-condition';
import { validate } from './validate';

/** Puts a changed document in the buffer, unsaved, with all that follows from its values. */
export async function stage(run: Run, document: Document): Promise<Document> {
  const derived = await derive(run, document, run.workspace.peek(document.id) ?? undefined);
  run.workspace.put(document.id, derived);
  return derived;
}

const NO_RIGHTS: Rights = {
  groups: new Set(),
  view: new Set(),
  edit: new Set(),
  delete: false,
  viewKey: '',
};

/** A new document's own values and defaults decide who its members are. */
export async function rightsOnNew(run: Run, document: Document): Promise<Rights> {
  const savepoint = run.workspace.savepoint();
  const derived = await derive(run, document);
  run.workspace.rollBack(savepoint);
  return rightsOn(run.app, run.origin.user, derived) ?? NO_RIGHTS;
}

export function withValues(document: Document, values: Readonly<Values>): Document {
  return { ...document, fields: Object.assign({}, document.fields, values) };
}

export function withStatus(run: Run, document: Document, status: string): Document {
  return status === document.status ? document : { ...document, status, statusAt: run.host.now };
}

export function newDocument(run: Run, type: DocumentType, id: string, by: string): Document {
  const { now } = run.host;
  const times = { createdAt: now, updatedAt: now, statusAt: now };
  const status = type.initialStatus;
  return { id, type: type.name, status, version: 0, createdBy: by, ...times, fields: {} };
}

/** The names of the fields that differ, and `status` if that does. */
export function namesChanged(before: Document, after: Document): string[] {
  const names = Object.keys(after.fields).filter(
    (name) => !sameValue(before.fields[name], after.fields[name]),
  );
  return before.status === after.status ? names : [...names, 'status'];
}

/**
 * The one way in which a create, update or delete becomes part of a run's result (G5): vetoable
 * triggers, then validation, then the documents that depend on this one. It happens whole or not
 * at all.
 */
export async function save(context: Context, id: string): Promise<void> {
  const { run } = context;
  const { workspace } = run;
  const before = workspace.saved(id);
  if (run.saving.has(id) || workspace.peek(id) === before) return;
  await context.step();

  const savepoint = workspace.savepoint();
  run.saving.add(id);
  try {
    await fireTriggers(context, id, before);
    const after = workspace.peek(id) ?? null;
    if (after) await validate(run, before, after);
    workspace.markSaved(id);
    run.savedBy.set(id, context);
    if (before) await refreshDependents(context, before, after);
  } catch (error) {
    workspace.rollBack(savepoint);
    throw error;
  } finally {
    run.saving.delete(id);
  }
}

export function crudOf(before: Document | null, after: Document | null): Crud {
  if (!before) return 'create';
  return after ? 'update' : 'delete';
}

export function fires(trigger: Trigger, before: Document | null, after: Document | null): boolean {
  if (!trigger.active || !trigger.on.includes(crudOf(before, after))) return false;
  if (!before || !after) return true;
  const watches = (name: string): boolean =>
    trigger.fields.length === 0 || trigger.fields.includes(name);
  return namesChanged(before, after).some(watches);
}

async function fireTriggers(context: Context, id: string, before: Document | null): Promise<void> {
  const { run } = context;
  const subject = run.workspace.peek(id) ?? before;
  if (!subject) return;
  for (const trigger of run.typeOf(subject).triggers) {
    const after = run.workspace.peek(id) ?? null;
    if (!trigger.vetoable || !fires(trigger, before, after)) continue;
    const crud = crudOf(before, after);
    const change = {
      old: before ?? subject,
      crud,
      audit: auditOf(run, context.user, before, after),
    };
    const document = after ?? subject;
    if (await isSkipped(run, trigger, { document, change, user: context.user })) continue;
    const authority = run.runAs(trigger.runAs);
    const inner = context.within(trigger.label, { document, change, authority });
    await inner.runTree(trigger.rules);
  }
}

export function auditOf(
  run: Run,
  user: User,
  before: Document | null,
  after: Document | null,
): Json {
  return {
    user: user.username,
    at: run.host.now,
    kind: crudOf(before, after),
    version: (before?.version ?? 0) + 1,
    status: (after ?? before)?.status ?? null,
    changed: before && after ? namesChanged(before, after) : [],
  };
}

/** Computed fields and members that read a document follow it in the same transaction. */
export async function refreshDependents(
  context: Context,
  before: Document,
  after: Document | null,
): Promise<void> {
  const { run } = context;
  const { dependents } = run.typeOf(before);
  if (dependents.length === 0 || (after && !matters(before, after))) return;

  const inner = context.within(`Documents that refer to ${run.typeOf(before).label}`, {});
  for (const { type, field } of dependents) {
    const filter = equals({ field, kind: 'text' }, before.id);
    const limit = run.limits.queryResults;
    const documents = await run.workspace.query({ type, filter, sorts: [], limit: limit + 1 });
    if (documents.length > limit) {
      throw new Refusal('too_large', `More than ${limit} documents depend on this one.`);
    }
    for (const { id } of documents) {
      const current = run.workspace.peek(id);
      if (!current) continue;
      const wasSaved = current === run.workspace.saved(id);
      run.workspace.put(id, await derive(run, current));
      // A document with unsaved changes is saved by whoever is making them.
      if (wasSaved) await save(inner, id);
    }
  }
}

function matters(before: Document, after: Document): boolean {
  return namesChanged(before, after).length > 0 || !deepEqual(before.members, after.members);
}
