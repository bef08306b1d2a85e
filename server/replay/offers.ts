import type { Obstacle } from '#shared/model/backup';
import type { Answered, Command } from '#shared/model/command';
import type { Problem } from '#shared/model/problem';
import type { GivenBack } from '#shared/protocol/messages';
import { planDeviceCommand } from '../commit/commands';
import type { Core } from '../core';
import { findReceipt } from '../store/receipts';
import { isDealtWith, nextReplay } from '../store/replays';
import { lastRestore } from '../store/restores';
import { planReplay, type Leave } from './replay';
import { openStamp } from './stamp';
import { keepStrays } from './strays';

interface Sender {
  readonly username: string;
  readonly device: string;
}

const UNVOUCHED: Problem = {
  code: 'conflict',
  message:
    'This was sent before the server’s data was replaced. This server cannot tell how it ended, and has not applied it.',
};

const UNDONE: Problem = {
  code: 'conflict',
  message: 'This was undone when the server was restored from a backup.',
};

/** Takes one batch of what a device gives back after a restore (G11). */
export async function takeBack(
  core: Core,
  sender: Sender,
  { commands, documents }: GivenBack,
): Promise<void> {
  const { committer, database, vault } = core;
  const { isReplaying = true } = (await lastRestore(database.reader)) ?? {};
  const heldFor = isReplaying ? UNVOUCHED : UNDONE;
  let isNews = false;
  for (const offer of commands) {
    const { command } = offer;
    const first = openStamp(vault, offer);
    const isVouched = first?.user === sender.username;
    if (await isDealtWith(database.reader, command.id)) {
      if (isVouched) await keepIfDisplaced(core, sender, command);
    } else if (isReplaying && isVouched) {
      if (await committer.run(planReplay(core, { ...offer, first }))) isNews = true;
    } else if (command.kind !== 'discard') {
      await committer.run(planDeviceCommand(core, { ...sender, command, heldFor }));
    }
  }
  if (isNews) await retryReplays(core, 'refused');
  await keepStrays(core, sender.username, documents);
}

/** Someone else can have used its id since the restore. That must not lose the work (G1). */
async function keepIfDisplaced(core: Core, sender: Sender, command: Command): Promise<void> {
  const { username = sender.username } =
    (await findReceipt(core.database.reader, command.id)) ?? {};
  if (username === sender.username || command.kind === 'discard') return;
  const id = core.vault.derive(['displaced', command.id]).replace(/\W/g, '').slice(0, 32);
  const submission = { ...sender, command: { ...command, id }, heldFor: UNVOUCHED };
  await core.committer.run(planDeviceCommand(core, submission));
}

export async function retryReplay(core: Core, offer: Answered, leave?: Leave): Promise<boolean> {
  const first = openStamp(core.vault, offer);
  return first !== undefined && core.committer.run(planReplay(core, { ...offer, first }, leave));
}

/**
 * Tries again, in their first order, the replays whose turn has come, and those with one more kind
 * of obstacle. Any that goes through may have made way for one that was refused.
 */
export async function retryReplays(core: Core, also: Obstacle | null = null): Promise<void> {
  const { reader } = core.database;
  const leave = also === 'earlier' ? 'order' : undefined;
  let isNews = false;
  let next = await nextReplay(reader, '', also);
  for (; next; next = await nextReplay(reader, next.place, also)) {
    if (await retryReplay(core, next.offer, leave)) isNews = true;
  }
  if (isNews) await retryReplays(core, 'refused');
}
