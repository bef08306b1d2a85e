import { jobIn } from '../engine/job';
import { asList } from '../expressions/convert';
import { toPlainJson, toText } from '../expressions/values';
import { isRecord } from '../model/document';
import { Refusal } from '../model/problem';
import { expression } from '../model/settings';
import { defineRule } from './rule';

export const createSubJobs = defineRule({
  label: 'Split into Sub Jobs',
  category: 'Pipeline',
  summary:
    'Makes a sub job of each entry of a list. Each goes through onSubJob and onPublish after the item, and through onDelete once the item no longer has it.',
  places: ['pipeline'],
  settings: {
    over: expression.describe(
      'The list. An entry that is a plain value becomes an item with that as its `value`.',
    ),
    key: expression.describe('What identifies an entry, which it reads as `ITEM`.'),
  },
  onDevice: () => 'stop',
  check(_rule, checker, { event }) {
    if (event === 'onAddUpdate' || event === 'onSubJob') return;
    checker.report('An item can be split only in onAddUpdate or onSubJob');
  },
  async run({ over, key: source }, context) {
    const job = jobIn(context);
    const { start, harvest } = job;
    const subJobs = (job.subJobs ??= new Map());
    const most = context.run.limits.subJobs;
    for (const entry of asList(await context.evaluate(over))) {
      if ((harvest.subJobs += 1) > most) {
        throw new Refusal('too_large', `An item may be split into at most ${most} sub jobs.`);
      }
      const value = toPlainJson(entry);
      const item = isRecord(value) ? value : { value };
      const own = toText(await context.withItem(item, () => context.evaluate(source)));
      const key = `${start.key}/${own}`;
      if (own === '') throw new Refusal('failed', `${context.place} found an entry with no key.`);
      if (subJobs.has(key)) {
        throw new Refusal('failed', `${context.place} found the key "${own}" twice.`);
      }
      subJobs.set(key, { key, item });
    }
  },
});
