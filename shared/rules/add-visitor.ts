import * as z from 'zod';
import { DAY } from '../expressions/dates';
import { accessGroupNames, template, variableName } from '../model/settings';
import { defineRule, WITH_DOCUMENT } from './rule';

const LONGEST_NAME = 100;

export const addVisitor = defineRule({
  label: 'Add Visitor',
  category: 'Users',
  summary:
    'Makes a link by which someone with no account can open this one document, as a member of the access groups named. Like a secret, it shows in no trace or filed message.',
  places: WITH_DOCUMENT,
  settings: {
    name: template.default('Visitor').describe('What history calls the visitor.'),
    accessGroups: accessGroupNames.describe('Whose grants and actions the visitor gets.'),
    days: z.int().min(1).max(366).default(14).describe('How many days the link works for.'),
    as: variableName.describe('The variable that gets the link, for an email or a report.'),
  },
  onDevice: () => 'stop',
  check({ accessGroups }, checker) {
    if (accessGroups.length === 0) checker.at('accessGroups').report('Name an access group');
  },
  async run(rule, context) {
    const { run, user, document } = context;
    const { server, host } = run;
    // A device picks the id of its command, and must not get another run's link by that.
    const key = run.effectKey([rule, user.username, document.id]);
    const token = server.derive(key);
    run.secrets.add(token);

    const name = (await context.render(rule.name)).trim().slice(0, LONGEST_NAME).toWellFormed();
    run.workspace.invite({
      id: server.derive(`id of ${key}`).slice(0, 12),
      token,
      name: run.secrets.conceal(name) || 'Visitor',
      type: document.type,
      document: document.id,
      accessGroups: rule.accessGroups,
      addedBy: user.username,
      addedAt: host.now,
      expiresAt: new Date(Date.parse(host.now) + rule.days * DAY).toISOString(),
    });
    // After the #, so that no server, proxy or referrer ever sees it.
    context.variables.set(rule.as, `${server.publicUrl}/visit#${token}`);
  },
});
