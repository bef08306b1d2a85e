import * as z from 'zod';
import { template } from '../model/settings';
import { defineRule } from './rule';

export const showNotification = defineRule({
  label: 'Show Notification',
  category: 'Screen',
  summary: 'Shows a short message to the user who ran the action.',
  places: ['user'],
  settings: {
    message: template.describe('The text to show.'),
    level: z
      .enum(['info', 'success', 'warning', 'error'])
      .default('info')
      .describe('How it is shown.'),
  },
  async run({ message, level }, context) {
    const text = await context.render(message);
    context.run.show({ kind: 'notification', level, message: text });
  },
});
