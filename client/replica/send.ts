import { rightsOn, type Rights } from '#shared/access/rights';
import { refused, type Outcome } from '#shared/engine/outcome';
import { keepPaths } from '#shared/engine/settle';
import type { Field } from '#shared/fields/field';
import { typeNamed } from '#shared/model/app';
import { sameValue } from '#shared/model/change';
import type { Command } from '#shared/model/command';
import type { Values } from '#shared/model/document';
import { DEFAULT_LIMITS } from '#shared/model/limits';
import type { Draft } from './database';
import type { Device } from './device';
import type { Subject } from './drafts';
import { Batch, openEntries, type Intent } from './outbox';

/** A tap on Save (no `action`), on an action's button, or on Delete. */
export interface Request extends Subject, Pick<Command, 'action' | 'answers' | 'title'> {
  readonly delete?: boolean;
  /** The confirmed version that the screen showed, where that may be older than the device's. */
  readonly seenVersion?: number;
}

export interface Sent extends Pick<Outcome, 'state' | 'problem' | 'messages'> {
  /** Left out if nothing was queued. The draft is then still there. */
  readonly command?: string;
}

/**
 * Turns a form's draft into a command. One that is sure to change nothing is not queued, so that
 * its user can put it right on the spot.
 */
export async function send(device: Device, request: Request): Promise<Sent> {
  const { type, document, action, answers, title } = request;
  const draft = device.mirror.drafts.get(document);
  const { edits, orphans } = splitDraft(device, draft);
  const seenVersion = request.seenVersion ?? device.prediction.confirmed(document)?.version ?? 0;
  const common = { type, document, title, seenVersion };

  const batch = new Batch(device);
  const command = batch.add({
    ...common,
    ...(request.delete ? {} : edits),
    kind: kindOf(request),
    action,
    answers,
    supersedes: draft?.supersedes,
  });
  const outcome = isTooLarge(command) ? TOO_LARGE : await device.prediction.predict(command);
  const { state, problem, messages } = outcome;
  if (problem && outcome.writes.length === 0) return { state, problem, messages };

  if (orphans && !request.delete) batch.add({ ...common, ...orphans, kind: 'edit' }, true);
  if (draft?.supersedes) batch.release(draft.supersedes, openEntries(device));
  await batch.store(document);
  return { state, problem, messages, command: command.id };
}

function kindOf(request: Request): Command['kind'] {
  if (request.delete) return 'delete';
  if (request.isNew) return 'create';
  return request.action ? 'act' : 'edit';
}

const TOO_LARGE = refused({
  code: 'too_large',
  message: `A document may hold at most ${DEFAULT_LIMITS.documentBytes} bytes.`,
});

/** The server would drop the socket over it, and everything behind it would wait for ever. */
function isTooLarge({ fields }: Command): boolean {
  return new Blob([JSON.stringify(fields ?? {})]).size > DEFAULT_LIMITS.documentBytes;
}

type Edits = Pick<Intent, 'fields' | 'base'>;

/**
 * A field may have been removed, or become read-only, since it was typed into. Such values must
 * neither block the rest nor vanish: they go separately, and come back in the inbox (G1).
 */
function splitDraft(device: Device, draft: Draft | undefined): { edits?: Edits; orphans?: Edits } {
  if (!draft) return {};
  const { app, user } = device.mirror;
  const type = typeNamed(app, draft.type);
  const current = device.prediction.get(draft.document);
  const rights = current && rightsOn(app, user, current);
  const travels = (field: Field): boolean => draft.isNew || (!!rights && maySend(rights, field));

  const fields = keepPaths(type, draft.fields, travels);
  const edits = { fields, base: keepPaths(type, draft.base, travels) };
  const isLost = ([name]: [string, unknown]): boolean =>
    !(name in fields) || !sameValue(fields[name], draft.fields[name]);
  const lost = (values: Values): Values =>
    Object.fromEntries(Object.entries(values).filter(isLost));
  const orphans = { fields: lost(draft.fields), base: lost(draft.base) };
  return { edits, orphans: Object.keys(orphans.fields).length > 0 ? orphans : undefined };
}

/** Lines travel whole, so a column that is only read goes along unchanged. */
function maySend({ view, edit }: Rights, field: Field): boolean {
  if (field.parent) return view.has(field.path);
  return [field, ...(field.columns?.values() ?? [])].some(({ path }) => edit.has(path));
}
