import * as z from 'zod';
import { evaluateAll, queue } from '../engine/effects';
import { expressions, sourceName } from '../model/settings';
import { defineRule } from './rule';

export const startCrawl = defineRule({
  label: 'Start Crawl',
  category: 'Automation',
  summary: 'Queues a crawl of a source, to start after the commit.',
  settings: {
    source: sourceName.describe('The source to crawl.'),
    parameters: expressions
      .default({})
      .describe('What the source reads as `V`. A crawl with parameters deletes nothing.'),
    full: z.boolean().default(false).describe('Takes every item for changed.'),
  },
  onDevice: () => 'skip',

  check({ source, parameters }, checker) {
    const known = checker.app.sources.get(source)?.parameters;
    checker.at('parameters').knowsParameters(parameters, known);
  },

  async run(rule, context) {
    const task = {
      kind: 'crawl',
      source: rule.source,
      mode: rule.full ? 'full' : 'incremental',
      parameters: await evaluateAll(context, rule.parameters),
    } as const;
    queue(context, rule, task, { delayInTransaction: true });
  },
});
