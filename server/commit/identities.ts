import { v4 as uuidFrom } from 'uuid';
import type { Command } from '#shared/model/command';
import type { Core } from '../core';
import { newId } from '../ids';

/** A command whose sender leaves the ids to the server. Only a create has no document. */
export type CommandRequest = Omit<Command, 'id' | 'document'> & { readonly document?: string };

/**
 * Gives a command its ids. With a `key` they are the same for every resend, so that after a crash
 * the journal knows the outside calls that have been made (G2).
 */
export function identified(core: Core, request: CommandRequest, key?: string): Command {
  const idOf = (purpose: string): string => {
    if (key === undefined) return newId();
    return uuidFrom({ random: Buffer.from(core.vault.derive([purpose, key]), 'base64url') });
  };
  // Ids in order of time are quicker to store, and only a vetoable trigger can send a new one out.
  const { triggers = [] } = core.committer.config.app.types.get(request.type) ?? {};
  const documentId = (): string =>
    triggers.some((it) => it.vetoable) ? idOf('document') : newId();
  const ids = { id: idOf('command'), document: request.document ?? documentId() };
  return Object.assign({}, request, ids);
}
