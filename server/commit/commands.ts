import { maskDocument } from '#shared/access/mask';
import { rightsOn } from '#shared/access/rights';
import { execute } from '#shared/engine/execute';
import type { Host } from '#shared/engine/host';
import { refused, type Outcome } from '#shared/engine/outcome';
import { typeNamed } from '#shared/model/app';
import type { Command, Verdict } from '#shared/model/command';
import type { Document } from '#shared/model/document';
import type { InboxEntry } from '#shared/model/inbox';
import { problemFor, Refusal, type Problem } from '#shared/model/problem';
import type { User } from '#shared/model/user';
import type { Core } from '../core';
import { bringFiles, planEntryFiles } from '../files/commands';
import { stampFor } from '../replay/stamp';
import { findEntry } from '../store/inbox';
import { addReceipt, findReceipt, type Receipt } from '../store/receipts';
import { findVisitor } from '../visitors/visitors';
import { hostOn, type ServerHost } from './host';
import { maySettle, putInInbox } from './inbox';
import { planOutcome } from './outcomes';
import type { Plan, Work } from './plans';
import type { View } from './view';
import type { Author } from './writes';

export interface Submission {
  readonly command: Command;
  readonly username: string;
  /** The id of the visit, where the sender is a visitor. */
  readonly visit?: string;
  /** A device is not there to be asked, so what cannot be applied goes to the inbox (G1). */
  readonly device?: string;
  readonly clockError?: number;
  /** Shown in history where the command is part of something larger, such as an import. */
  readonly cause?: string;
  /** Why a device's command is to go to the inbox without being tried. */
  readonly heldFor?: Problem;
  readonly replay?: Replay;
}

/** How a command is run again after a restore. */
export interface Replay {
  readonly host: ServerHost;
  readonly stamp: string;
  /** Throws if the command must not end so. */
  check(outcome: Outcome): void;
}

export interface Result {
  readonly verdict: Verdict;
  /** Whether the command's own document was written. */
  readonly isChanged: boolean;
  /** As its sender may now see it, or with no fields if the command took it out of their sight. */
  readonly document?: Document;
}

interface Decision {
  readonly outcome: Outcome;
  readonly write?: Work<void>;
  readonly superseded?: InboxEntry;
}

/** A device's command takes effect once, and every resend gets the first verdict (G2). */
export function planDeviceCommand(
  core: Core,
  submission: Submission & { device: string },
): Plan<{ verdict: Verdict; isResend: boolean }> {
  const { command, username, device } = submission;
  return async (view) => {
    const receipt = await receiptOf(view, command.id);
    if (receipt && receipt.username !== username) {
      throw new Refusal('conflict', 'That id is in use.');
    }
    if (receipt) return async () => ({ verdict: receipt.answer, isResend: true });

    const write = await planCommand(core, submission)(view);
    return async (transaction) => {
      const { verdict } = await write(transaction);
      const seq = transaction.nextSeq();
      const kept = { id: command.id, username, device, seq, fingerprint: null, answer: verdict };
      await addReceipt(transaction.sql, kept);
      transaction.verdicts.push({ username, device, verdict });
      return { verdict, isResend: false };
    };
  };
}

function receiptOf(view: View, id: string): Promise<Receipt<Verdict> | undefined> {
  return view.read((sql) => findReceipt<Verdict>(sql, id), Boolean);
}

/** Every user's command comes through here, whatever carried it (G5). */
export function planCommand(core: Core, submission: Submission): Plan<Result> {
  const { command, username, device, visit, replay } = submission;
  return async (view) => {
    const user = visit ? await visitorIn(view, core, visit) : view.config.users.get(username);
    if (!user || !(user.active || submission.heldFor)) {
      throw new Refusal('unauthorized', 'This account is no longer active.');
    }
    const host = replay?.host ?? hostOn(view, core, command);
    const { outcome, write, superseded } = await decide(view, host, user, submission);
    replay?.check(outcome);

    const state = outcome.state as Verdict['state'];
    const problem = outcome.problem && problemFor(user, outcome.problem);
    const { clashes, messages } = outcome;
    const ending = device && { user: username, device, state, problem };
    const stamp = replay?.stamp ?? (ending && (await stampFor(host, command, outcome, ending)));
    const { id, document } = command;
    const verdict = { command: id, document, state, problem, messages, stamp };
    const result = await resultOf(view, user, verdict, outcome);
    const needsPerson = device !== undefined && (problem !== undefined || clashes.length > 0);
    const stale = problem?.code === 'stale' ? await view.document(document) : undefined;
    // A refusal that is only repeated lists nothing of what has changed since.
    const { version } = (submission.heldFor ? undefined : stale) ?? {};
    const entry = { id, user: username, at: host.now, command, version, problem, clashes, stamp };
    const bringer = { command, user, device, superseded };
    const keepFiles = needsPerson ? await planEntryFiles(host.server.files, bringer) : undefined;

    return async (transaction) => {
      await write?.(transaction);
      transaction.commands[state] += 1;
      // An entry closes only once its work is applied, or has moved on to a new entry.
      if (superseded && (!problem || needsPerson)) {
        await putInInbox(transaction, superseded, username);
      }
      if (needsPerson) {
        await putInInbox(transaction, { ...entry, position: transaction.through }, null);
        await keepFiles?.(transaction);
      }
      return result;
    };
  };
}

function visitorIn(view: View, { now }: Core, id: string): Promise<User | undefined> {
  return view.read((sql) => findVisitor(sql, { id }, now()), Boolean);
}

async function decide(
  view: View,
  host: ServerHost,
  user: User,
  submission: Submission,
): Promise<Decision> {
  const { command, device } = submission;
  const superseded = await entrySuperseded(view, user, command);
  const isTooLate = command.supersedes && !superseded && command.kind !== 'discard';
  // The clash that a replay once settled may not have come about again.
  if (isTooLate && !(submission.replay && !(await findEntry(view.sql, command.supersedes)))) {
    return { outcome: refused({ code: 'conflict', message: 'This has already been settled.' }) };
  }
  const blocked = submission.heldFor ?? (await waitsFor(view, command));
  if (blocked) return { outcome: refused(blocked), superseded };

  try {
    await bringFiles(host.server.files, { command, user, device, superseded });
    const isOfEntry =
      superseded?.command.kind === 'create' && superseded.command.document === command.document;
    const creator = isOfEntry ? superseded.user : undefined;
    const executed = await execute(command, { user, device, creator }, host);
    const outcome = await host.server.effects.owningUpToCalls(executed);
    return { superseded, ...(await planOutcome(host, outcome, authorOf(host, submission))) };
  } catch (error) {
    // A failing disk may recover, but a fault in the code would meet every resend, and so hold up
    // the device's whole outbox for ever. That command goes to the inbox instead (G1).
    const isLasting = error instanceof TypeError || error instanceof RangeError;
    if (device === undefined || !isLasting) throw error;
    host.server.core.report(error);
    const message = 'The server met an error. Nothing was changed.';
    return { outcome: refused({ code: 'failed', message, detail: error.message }), superseded };
  }
}

async function entrySuperseded(
  view: View,
  user: User,
  { supersedes }: Command,
): Promise<InboxEntry | undefined> {
  if (!supersedes) return undefined;
  const record = await view.read(
    (sql) => findEntry(sql, supersedes),
    (found) => found?.seq,
  );
  if (!record || record.settledBy !== null) return undefined;
  const document = await view.document(record.entry.command.document);
  return maySettle(view.config.app, user, record.entry, document) ? record.entry : undefined;
}

async function waitsFor(view: View, { after = [] }: Command): Promise<Problem | undefined> {
  for (const id of after) {
    const receipt = await receiptOf(view, id);
    if (!receipt || receipt.answer.state === 'applied') continue;
    return { code: 'waiting', message: 'This waits for an earlier change that was not accepted.' };
  }
  return undefined;
}

function authorOf(
  { app }: Host,
  { command, username, visit, heldFor, replay, ...source }: Submission,
): Author {
  const action = app.types.get(command.type)?.actions.get(command.action ?? '');
  const { deviceTime } = command;
  const what = { action: action?.name, command: source.device && command.id };
  return { cause: action?.label, ...source, user: username, deviceTime, ...what };
}

async function resultOf(
  view: View,
  user: User,
  verdict: Verdict,
  outcome: Outcome,
): Promise<Result> {
  const write = outcome.writes.find(({ id }) => id === verdict.document);
  const isChanged = write !== undefined;
  if (verdict.state === 'refused') return { verdict, isChanged };
  const document = write ? write.after : await view.document(verdict.document);
  if (!document) return { verdict, isChanged };

  const { app } = view.config;
  const visible = rightsOn(app, user, document)?.view ?? new Set<string>();
  const masked = maskDocument(typeNamed(app, document.type), user, visible, document);
  return { verdict, isChanged, document: masked };
}
