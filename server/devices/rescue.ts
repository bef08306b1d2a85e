import { hash } from 'node:crypto';
import { CAUSES } from '#shared/model/causes';
import type { Command } from '#shared/model/command';
import { Refusal, type Problem } from '#shared/model/problem';
import type { Fate, RescuedDraft } from '#shared/model/rescue';
import type { User } from '#shared/model/user';
import { planDeviceCommand } from '../commit/commands';
import type { Config } from '../commit/config';
import type { Plan } from '../commit/plans';
import type { Core } from '../core';
import { findEntry } from '../store/inbox';

/** Whose work it is, from which device, and which admin loads it. */
export interface Rescue {
  readonly username: string;
  readonly device: string;
  readonly by: User;
}

const NEVER_SAVED: Problem = {
  code: 'conflict',
  message: 'This was typed on a device and never saved. It comes from a rescue file.',
};

const DEACTIVATED: Problem = {
  code: 'forbidden',
  message: 'This comes from a rescue file, and its author’s account is no longer active.',
};

export function authorNamed({ users }: Config, username: string): User {
  const author = users.get(username);
  if (!author) throw new Refusal('not_found', `This server has no user named "${username}".`);
  return author;
}

/** It runs as if its device had sent it, so whichever of the two comes second is a resend (G2). */
export function planRescuedCommand(
  core: Core,
  { username, device, by }: Rescue,
  command: Command,
  problem?: Problem,
): Plan<Fate> {
  return async (view) => {
    const { active } = authorNamed(view.config, username);
    const action = view.config.app.types.get(command.type)?.actions.get(command.action ?? '');
    const cause = CAUSES.rescue(by.displayName, action?.label);
    const heldFor = problem ?? (active ? undefined : DEACTIVATED);
    const work = await planDeviceCommand(core, { command, username, device, cause, heldFor })(view);
    return async (transaction) => {
      if ((await work(transaction)).isResend) return 'known';
      return (await findEntry(transaction.sql, command.id)) ? 'inbox' : 'applied';
    };
  };
}

/** Nobody asked for a draft to be saved, so it only goes to the inbox, and the same one only once. */
export function planRescuedDraft(core: Core, rescue: Rescue, draft: RescuedDraft): Plan<Fate> {
  const content = JSON.stringify([rescue.username, rescue.device, draft.document, draft.fields]);
  const id = `draft-${hash('sha256', content).slice(0, 32)}`;
  return planRescuedCommand(core, rescue, { ...draft, id }, NEVER_SAVED);
}
