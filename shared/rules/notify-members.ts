import { notify } from '../engine/notices';
import { accessGroupNames, template } from '../model/settings';
import { defineRule, WITH_DOCUMENT } from './rule';

export const notifyMembers = defineRule({
  label: 'Notify Members',
  category: 'Messages',
  summary:
    "Notifies the members of the document's access groups, or of those named, who can see it after the commit. The acting user is left out.",
  places: WITH_DOCUMENT,
  settings: {
    accessGroups: accessGroupNames
      .default([])
      .describe('Whose members to notify. With none, those of all.'),
    title: template.describe('The first line.'),
    body: template.default('').describe('The text under it.'),
  },
  onDevice: () => 'skip',
  async run(rule, context) {
    notify(context, rule, {
      kind: 'members',
      to: rule.accessGroups,
      title: await context.render(rule.title),
      body: await context.render(rule.body),
      link: null,
    });
  },
});
