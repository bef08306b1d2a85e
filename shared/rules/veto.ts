import { Refusal } from '../model/problem';
import { template } from '../model/settings';
import { defineRule } from './rule';

export const veto = defineRule({
  label: 'Veto',
  category: 'Logic',
  summary: 'Prevents the change that fired the trigger, and fails the action that made it.',
  places: ['vetoable'],
  settings: { message: template.optional().describe('Tells the user why.') },
  async run({ message = '' }, context) {
    throw new Refusal('vetoed', (await context.render(message)) || 'This change is not allowed.');
  },
});
