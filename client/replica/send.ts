import type { Outcome } from '#shared/engine/outcome';
import { sameValue } from '#shared/model/change';
import type { Command } from '#shared/model/command';
import type { Json } from '#shared/model/document';
import { DEFAULT_LIMITS } from '#shared/model/limits';
import type { ProblemCode } from '#shared/model/problem';
import type { Draft } from './database';
import type { Device } from './device';
import type { Drafts, Subject } from './drafts';
import { hashesAdded, isSending } from './files/owed';
import { splitOrphans, type Split } from './orphans';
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

/** No typing in the form can mend these, so its values go on to the inbox, where that can be done. */
const BEYOND_THE_FORM: readonly ProblemCode[] = ['stale', 'not_found', 'forbidden'];

/**
 * Queues the draft with a save, an action or a delete, and resolves once that is on disk.
 * A problem with a `question` asks for the same request again, with the answer.
 */
export async function send(drafts: Drafts, request: Request): Promise<Sent> {
  const { device } = drafts;
  const seenVersion = device.prediction.confirmed(request.document)?.version;
  await drafts.preparations.finished(request.document);
  return drafts.handOver(request.document, async () => {
    let sent: Sent | undefined;
    while (!sent) sent = await device.change(() => queue(device, { seenVersion, ...request }));
    return sent;
  });
}

/**
 * Turns a form's draft into a command. One that is sure to change nothing is not queued, so that
 * its user can put it right on the spot. Undefined if another tab changed the draft meanwhile.
 */
async function queue(device: Device, request: Request): Promise<Sent | undefined> {
  const { type, document, action, answers, title } = request;
  const draft = device.mirror.drafts.get(document);
  const { edits, orphans }: Partial<Split> =
    draft && !request.delete ? await splitOrphans(device, request, draft) : {};
  const common = { type, document, title, seenVersion: versionSeen(device, request, draft) };

  const kind = kindOf(request);
  const intent = { ...common, ...edits, kind, action, answers, supersedes: draft?.supersedes };
  const whole = new Batch(device);
  const command = whole.add(intent);
  if (isTooLarge(command)) return TOO_LARGE;
  const outcome = await device.prediction.predict(command);
  const { state, problem, messages } = outcome;
  const isForInbox = edits && problem && BEYOND_THE_FORM.includes(problem.code);
  if (problem && outcome.writes.length === 0 && !isForInbox) return { state, problem, messages };

  const batch = (!problem && (await withEditsAhead(device, intent))) || whole;
  const queued = batch.items.at(-1)?.command.id;
  if (orphans) batch.add({ ...common, ...orphans, kind: 'edit' }, true);
  if (draft?.supersedes) batch.release(draft.supersedes, openEntries(device));
  const isStored = await batch.storeInPlaceOf(document, draft);
  return isStored ? { state, problem, messages, command: queued } : undefined;
}

/**
 * An action waits for its document's files, which can take hours. Its edits go ahead as a save, so
 * that they are safe from the loss of the device, and the office does not see an untouched job.
 * Undefined if nothing would wait, or if the two would not do apart what they do together.
 */
async function withEditsAhead(device: Device, intent: Intent): Promise<Batch | undefined> {
  const { fields, base, supersedes, action, answers, ...common } = intent;
  const hasFiles =
    hashesAdded(intent).length > 0 || isSending(device.mirror.owed.get(intent.document));
  const hasEdits = Object.keys(fields ?? {}).length > 0;
  if (intent.kind !== 'act' || !hasFiles || !hasEdits) return undefined;
  const batch = new Batch(device);
  const commands = [
    batch.add({ ...common, kind: 'edit', fields, base, supersedes, answers }),
    batch.add({ ...common, action, answers }),
  ];
  return (await device.prediction.allows(commands)) ? batch : undefined;
}

/** An input shows its draft, so a change that arrived underneath that has not been seen (G9). */
function versionSeen({ prediction }: Device, request: Request, draft?: Draft): number {
  const { document, seenVersion = prediction.confirmed(document)?.version ?? 0 } = request;
  const current = prediction.get(document)?.fields;
  if (!draft || !current) return seenVersion;
  const isCovered = ([name, value]: [string, Json]): boolean =>
    name in current && !sameValue(value, current[name]);
  const coversChange = Object.entries(draft.base).some(isCovered);
  return coversChange ? Math.min(seenVersion, draft.seenVersion) : seenVersion;
}

function kindOf(request: Request): Command['kind'] {
  if (request.delete) return 'delete';
  if (request.isNew) return 'create';
  return request.action ? 'act' : 'edit';
}

const TOO_LARGE: Sent = {
  state: 'refused',
  problem: {
    code: 'too_large',
    message: `A document may hold at most ${DEFAULT_LIMITS.documentBytes} bytes.`,
  },
  messages: [],
};

/** The server would drop the socket over it, and everything behind it would wait for ever. */
function isTooLarge({ fields }: Command): boolean {
  return (
    new TextEncoder().encode(JSON.stringify(fields ?? {})).length > DEFAULT_LIMITS.documentBytes
  );
}
