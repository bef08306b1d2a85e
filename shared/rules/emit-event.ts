import * as z from 'zod';
import { emitEvent as emit, evaluateAll } from '../engine/effects';
import { eventType, expressions } from '../model/settings';
import { defineRule } from './rule';

export const emitEvent = defineRule({
  label: 'Emit Event',
  category: 'Automation',
  summary:
    'Starts every event action that listens for this type. The event survives a rollback, unless it is delayed.',
  settings: {
    eventType,
    info: expressions.default({}),
    delayInTransaction: z.boolean().default(false),
  },
  onDevice: () => 'skip',
  async run(rule, context) {
    emit(context, rule, { ...rule, info: await evaluateAll(context, rule.info) });
  },
});
