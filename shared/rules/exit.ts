import * as z from 'zod';
import { jobIn } from '../engine/job';
import { defineRule, IN_PIPELINES, Termination } from './rule';

export const exit = defineRule({
  label: 'Exit',
  category: 'Pipeline',
  summary:
    'Ends the work on this item, with success. What was written stays. Sub jobs that it has been split into still run, and if it has not been split, its earlier ones stay. To fail the item, use Terminate.',
  places: IN_PIPELINES,
  settings: {
    from: z
      .enum(['all', 'pipeline'])
      .default('all')
      .describe("Whether the item leaves all the source's pipelines, or only this one."),
  },
  onDevice: () => 'stop',
  async run({ from }, context) {
    jobIn(context).isLeavingPipeline = from === 'pipeline';
    throw new Termination();
  },
});
