import { v4 as uuidFrom } from 'uuid';
import type { App } from '#shared/model/app';
import type { Command } from '#shared/model/command';
import { settingsOf } from '#shared/model/settings';
import { ruleNamed } from '#shared/rules/registry';
import type { Rule } from '#shared/rules/rule';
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
  // Lists come in order of id, so a document's id follows the time unless a call may carry it.
  const { app } = core.committer.config;
  const documentId = (): string =>
    key !== undefined && mayCallOut(app, request.type) ? idOf('document') : newId();
  const ids = { id: idOf('command'), document: request.document ?? documentId() };
  return Object.assign({}, request, ids);
}

/** Whether saving a document of this type runs a rule that only the server can. */
function mayCallOut(app: App, type: string): boolean {
  const vetoable = app.types.get(type)?.triggers.filter((trigger) => trigger.vetoable) ?? [];
  const trees = vetoable.length > 0 ? [...vetoable, ...app.namedRules.values()] : [];
  return trees.some(({ rules }) => rules.some(needsServer));
}

function needsServer(rule: Rule): boolean {
  const { schema, onDevice } = ruleNamed(rule.rule);
  const nested = settingsOf(schema, rule).filter(({ role }) => role === 'rules');
  const inner = nested.flatMap(({ holder, key }) => holder[key] as Rule[]);
  return onDevice?.(rule) === 'stop' || inner.some(needsServer);
}
