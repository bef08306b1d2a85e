import * as z from 'zod';
import { evaluateAll, queue } from '../engine/effects';
import { performProcess, subjectOf } from '../engine/process';
import { processNamed } from '../model/app';
import { expressions, processName, variableName } from '../model/settings';
import { defineRule } from './rule';

export const runProcess = defineRule({
  label: 'Run Process',
  category: 'Automation',
  summary:
    "Queues a process, to start after the commit. With `wait` it runs here, in this transaction, and `as` gets the process's variable `result`.",
  settings: {
    process: processName.describe('The process to run.'),
    parameters: expressions.default({}).describe('What the process reads as `V`.'),
    wait: z.boolean().default(false).describe('Runs it here and now, instead of queuing it.'),
    as: variableName.optional().describe('The variable that gets its result. It needs `wait`.'),
  },
  onDevice: ({ wait }) => (wait ? 'stop' : 'skip'),
  causes: ({ process }) => [['process', process]],
  check(rule, checker) {
    const known = checker.app.processes.get(rule.process)?.parameters;
    checker.at('parameters').knowsParameters(rule.parameters, known);
    if (rule.as && !rule.wait) checker.at('as').report('A result needs `wait`');
  },
  async run(rule, context) {
    const process = processNamed(context.run.app, rule.process);
    const parameters = await evaluateAll(context, rule.parameters);
    if (!rule.wait) {
      const lineage = context.lineageOf(process.label, process.name);
      const task = { kind: 'process', process: process.name, parameters } as const;
      return queue(context, rule, task, { delayInTransaction: true, lineage });
    }
    const inner = context.within(process.label, subjectOf(context.run, process));
    const result = await performProcess(inner, process, parameters);
    if (rule.as) context.variables.set(rule.as, result);
  },
});
