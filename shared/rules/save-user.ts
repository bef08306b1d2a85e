import * as z from 'zod';
import { jobIn } from '../engine/job';
import { asList } from '../expressions/convert';
import { foldCase } from '../expressions/text';
import { toText, type Value } from '../expressions/values';
import { publisherName } from '../model/job';
import { Refusal } from '../model/problem';
import { condition, expression } from '../model/settings';
import { defineRule } from './rule';

export const saveUser = defineRule({
  label: 'Create or Update User',
  category: 'Users',
  summary:
    'Keeps an account in step with an identity, and deactivates it when the identity is gone. It never makes or changes an admin, and sets no password.',
  places: ['identity'],
  settings: {
    username: expression.describe('The username.'),
    displayName: expression.optional().describe('The full name.'),
    email: expression.optional().describe('The email address.'),
    groups: expression
      .optional()
      .describe('A list, or names with commas between. Groups given by an admin stay.'),
    active: condition.optional().describe('Whether the user may sign in. If left out, yes.'),
    createGroups: z
      .boolean()
      .default(true)
      .describe('Also gives groups that the app does not list. They grant nothing until it does.'),
    takeOver: z
      .boolean()
      .default(false)
      .describe('Also changes an account that this source did not create.'),
  },
  onDevice: () => 'stop',
  publisher: publisherOf,
  async run(rule, context) {
    const { authority } = context.subject;
    if (authority && !authority.admin) {
      throw new Refusal('failed', `${context.place} runs as a user who may not change accounts.`);
    }
    const job = jobIn(context);
    const textOf = async (source: string): Promise<string> =>
      toText(await context.evaluate(source)).trim();
    const asked = { key: job.start.key, createGroups: rule.createGroups, takeOver: rule.takeOver };
    const username = await textOf(rule.username);
    const [publisher, target] = [publisherOf(rule), `user ${foldCase(username)}`];
    const { identities } = job.harvest;
    if (!job.isDeletion) job.notePublished(publisher, target, { username });
    const before = job.publishedBefore(publisher) ?? { [target]: { username } };
    for (const [former, values] of Object.entries(before)) {
      if (await job.harvest.isWanted(former)) continue;
      identities.set(former, {
        username: String(values.username),
        active: false,
        ...asked,
      });
    }
    if (job.isDeletion) return;

    // Nothing else is read of a leaver, so that no fault in it can keep their account open.
    const active = rule.active === undefined || (await context.test(rule.active));
    if (!active) return void identities.set(target, { username, active, ...asked });
    identities.set(target, {
      username,
      active,
      displayName: (rule.displayName && (await textOf(rule.displayName))) || undefined,
      email: rule.email ? (await textOf(rule.email)) || null : undefined,
      groups: rule.groups ? namesIn(await context.evaluate(rule.groups)) : undefined,
      ...asked,
    });
  },
});

function publisherOf({ username }: { username: string }): string {
  return publisherName(['user'], username);
}

function namesIn(value: Value): string[] {
  const names = typeof value === 'string' ? value.split(/[,;\n]/) : asList(value).map(toText);
  return names.map((name) => name.trim()).filter(Boolean);
}
