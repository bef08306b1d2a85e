import * as z from 'zod';
import { Refusal } from '../model/problem';
import { template } from '../model/settings';
import { defineRule, Termination } from './rule';

export const terminate = defineRule({
  label: 'Terminate',
  category: 'Logic',
  summary: 'Stops here, with no transition. Success keeps what was written; failure fails the run.',
  settings: {
    outcome: z
      .enum(['failure', 'success'])
      .default('failure')
      .describe('Whether the run has failed.'),
    message: template.optional().describe('Tells the user why.'),
    silent: z.boolean().default(false).describe('Keeps the message from the user.'),
  },
  async run({ outcome, message = '', silent }, context) {
    const text = await context.render(message);
    const shown = silent ? '' : text;
    if (outcome === 'failure') {
      const detail = silent ? text : undefined;
      throw new Refusal('failed', shown || 'The action was stopped.', { detail });
    }
    if (shown) context.run.messages.push({ kind: 'notification', level: 'info', message: shown });
    throw new Termination();
  },
});
