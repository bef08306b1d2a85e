import type { Outcome } from '#shared/engine/outcome';
import type { Obstacle } from '#shared/model/backup';
import type { Answered, Command } from '#shared/model/command';
import { problemFor, Refusal, type Problem } from '#shared/model/problem';
import { SYSTEM_USER, type User } from '#shared/model/user';
import { planDeviceCommand, type Replay } from '../commit/commands';
import { hostOn } from '../commit/host';
import { putInInbox } from '../commit/inbox';
import type { Plan, Work } from '../commit/plans';
import type { View } from '../commit/view';
import type { Core } from '../core';
import { planEntryFiles } from '../files/commands';
import { RunFiles } from '../files/run-files';
import { firstEntryAfter } from '../store/history';
import { findEntry } from '../store/inbox';
import { findReplay, isDealtWith, removeReplay, writeReplay } from '../store/replays';
import { withholdRoot } from '../store/restores';
import { timestamp } from '../timestamp';
import { numbering, numbersTaken, tellOfRenumbering } from './numbers';
import { callsMadeIn, type Stamp } from './stamp';
import { Withheld } from './withhold';

/** A command that a device has given back, with its stamp opened. */
export interface Offer extends Answered {
  readonly first: Stamp;
}

/** What an admin has allowed: to go ahead of missing work, or that and to call out as well. */
export type Leave = 'order' | 'calls';

interface Hindrance {
  readonly obstacle: Obstacle;
  readonly awaits?: string;
  readonly problem: Problem;
}

const EARLIER: Problem = {
  code: 'conflict',
  message:
    'The server was restored from a backup. This goes through by itself once the earlier work that it builds on has come back from other devices.',
};

const CALL: Problem = {
  code: 'conflict',
  message:
    'The server was restored from a backup. This calls another system, so it waits for an admin.',
};

const RETRIED = 'A restore undid this, and the server keeps trying it again.';

const CALLED = 'It has already called another system, and trying again would call it again.';

/**
 * Runs a command as it first ran: at the same time, with the same numbers and the same answers from
 * outside, but under today's rights. One that cannot be waits in the inbox (G11). Resolves with
 * whether it has now been dealt with.
 */
export function planReplay(core: Core, offer: Offer, leave?: Leave): Plan<boolean> {
  const { id } = offer.command;
  return async (view) => {
    if (await isDone(view, id)) {
      return ({ sql }) => removeReplay(sql, id).then(() => false);
    }
    const awaits = leave ? undefined : await firstMissing(view, offer);
    if (awaits) {
      return planParking(core, view, offer, { obstacle: 'earlier', awaits, problem: EARLIER });
    }
    try {
      return await planAgain(core, view, offer, leave);
    } catch (error) {
      if (error instanceof Withheld) {
        return planParking(core, view, offer, { obstacle: 'call', problem: CALL });
      }
      if (!(error instanceof Refusal)) throw error;
      return planParking(core, view, offer, { obstacle: 'refused', problem: error.problem });
    }
  };
}

function isDone(view: View, id: string): Promise<boolean> {
  return view.read((sql) => isDealtWith(sql, id), Boolean);
}

/** A command that was refused changed nothing, so its place matters only to the entry it settled. */
async function firstMissing(view: View, { command, first }: Offer): Promise<string | undefined> {
  const before = first.state === 'refused' ? [] : [first.follows, ...(command.after ?? [])];
  for (const id of [command.supersedes, ...before]) {
    if (id !== undefined && !(await isDone(view, id))) return id;
  }
  return undefined;
}

async function planAgain(
  core: Core,
  view: View,
  offer: Offer,
  leave?: Leave,
): Promise<Work<boolean>> {
  const { first, stamp } = offer;
  const { id } = offer.command;
  view.attempts.now = first.at;
  view.attempts.calls ??= new Map([[id, callsMadeIn(first)]]);
  const taken = await numbersTaken(view, first.numbers ?? []);
  const free = (first.numbers ?? []).filter((number) => !taken.includes(number));
  const beforeCall = leave === 'calls' ? undefined : () => Promise.reject(new Withheld());
  const host = hostOn(view, core, { id, beforeCall });

  const replay: Replay = {
    stamp,
    host: { ...host, ...numbering(host, free) },
    check: (outcome) => refuseOtherEnding(first, outcome),
  };
  const write = await planDeviceCommand(core, {
    command: await restated(view, offer),
    username: first.user,
    device: first.device,
    heldFor: first.state === 'refused' ? first.problem : undefined,
    replay,
  })(view);

  return async (transaction) => {
    const { sql } = transaction;
    const parked = await findEntry(sql, id);
    await withholdRoot(sql, id);
    await write(transaction);
    await removeReplay(sql, id);
    const isReplaced = (await findEntry(sql, id))?.seq !== parked?.seq;
    if (parked && !isReplaced) await putInInbox(transaction, parked.entry, first.user);
    await tellOfRenumbering(core, transaction, taken);
    return true;
  };
}

/** Versions have other numbers now. Unseen is what people have changed since it first ran (G9). */
async function restated(view: View, { command, first }: Offer): Promise<Command> {
  const unseen = await firstEntryAfter(
    view.sql,
    command.document,
    first.at,
    ({ user }) => user !== SYSTEM_USER.username,
  );
  const { version = 0 } = (await view.document(command.document)) ?? {};
  return { ...command, seenVersion: unseen ? unseen.version - 1 : version };
}

/** Later commands were made in the knowledge of how this one ended. */
function refuseOtherEnding(first: Stamp, { state, problem }: Outcome): void {
  if (state !== first.state) throw Refusal.of(problem ?? first.problem ?? EARLIER);
}

async function planParking(
  core: Core,
  view: View,
  offer: Offer,
  { obstacle, awaits, problem }: Hindrance,
): Promise<Work<boolean>> {
  const { stamp, first } = offer;
  const command = await restated(view, offer);
  const { id } = command;
  const known = await view.read((sql) => findReplay(sql, id), Boolean);
  if (known?.obstacle === obstacle && known.awaits === (awaits ?? null)) return async () => false;

  const user = view.config.users.get(first.user) as User;
  const told = problemFor(user, problem);
  const notes = [obstacle === 'refused' && RETRIED, first.calls && CALLED];
  const message = [told.message, ...notes].filter(Boolean).join(' ');
  const stale = problem.code === 'stale' ? await view.document(command.document) : undefined;
  const entry = {
    id,
    user: first.user,
    at: first.at,
    command,
    stamp,
    version: stale?.version,
    problem: { ...told, message },
    clashes: [],
  };
  const files = new RunFiles(core, view, timestamp(core));
  const keepFiles = await planEntryFiles(files, { command, user, device: first.device });
  const place = `${first.at} ${String(first.seq).padStart(16, '0')} ${id}`;

  return async (transaction) => {
    const record = { id, place, obstacle, awaits: awaits ?? null, offer: { command, stamp } };
    await writeReplay(transaction.sql, record);
    const position = transaction.nextSeq();
    // A discard holds no work.
    if (command.kind === 'discard') return false;
    await putInInbox(transaction, { ...entry, position }, null);
    await keepFiles(transaction);
    return false;
  };
}
