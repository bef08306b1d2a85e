import { evaluateAll } from '../engine/effects';
import { jobIn } from '../engine/job';
import { MAX_NESTING } from '../expressions/limits';
import { nestsWithin } from '../model/document';
import { Refusal } from '../model/problem';
import { expressions } from '../model/settings';
import { defineRule, IN_PIPELINES } from './rule';

export const setItem = defineRule({
  label: 'Change Item',
  category: 'Pipeline',
  summary: 'Sets values of the item, for the rules, pipelines and events that follow.',
  places: IN_PIPELINES,
  settings: { fields: expressions.describe('The values to set, by name.') },
  onDevice: () => 'stop',
  async run({ fields }, context) {
    const job = jobIn(context);
    const item = { ...job.item, ...(await evaluateAll(context, fields)) };
    const { documentBytes } = context.run.limits;
    if (!nestsWithin(MAX_NESTING, item) || JSON.stringify(item).length > documentBytes) {
      const message = `An item may hold at most ${documentBytes} bytes, nested ${MAX_NESTING} deep.`;
      throw new Refusal('too_large', message);
    }
    job.item = item;
  },
});
