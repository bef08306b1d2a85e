import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import { processNamed, refuseUnknownParameters } from '#shared/model/app';
import type { RunSummary } from '#shared/model/run';
import { eventType } from '#shared/model/settings';
import { NO_LINEAGE, type Task } from '#shared/model/task';
import { enqueue } from '../../commit/enqueue';
import type { Transaction } from '../../commit/transaction';
import { FOR_ADMINS, type Api, type Services } from '../api';
import { payload } from '../payload';
import { runAnswer, runsAnswer } from '../run-answers';
import { summaryFor } from '../runs';
import { answering, write } from '../writes';

const emit = {
  summary: 'Emit an event, and answer with a run for each action that listens',
  body: z.strictObject({ type: eventType, info: payload.default({}) }),
  response: { 200: runsAnswer },
};

const start = {
  summary: 'Queue a run of a process',
  params: z.object({ name: z.string() }),
  body: z.strictObject({ parameters: payload.default({}) }),
  response: { 200: runAnswer },
};

export function eventRoutes(api: Api, { core }: Services): void {
  async function queue(
    transaction: Transaction,
    reply: FastifyReply,
    task: Task,
  ): Promise<RunSummary[]> {
    const { user } = reply.request.caller;
    const runs = await enqueue(core, transaction, {
      task,
      lineage: NO_LINEAGE,
      user: user.username,
    });
    return runs.map((run) => summaryFor(user, run));
  }

  api.post('/events', { schema: emit, config: FOR_ADMINS }, ({ body }, reply) => {
    const task = { kind: 'event', eventType: body.type, info: body.info } as const;
    return write(core, reply, () =>
      answering(async (transaction) => ({ runs: await queue(transaction, reply, task) })),
    );
  });

  api.post('/processes/:name/runs', { schema: start, config: FOR_ADMINS }, (request, reply) => {
    const task = { kind: 'process', process: request.params.name, ...request.body } as const;
    return write(core, reply, () =>
      answering(async (transaction) => {
        refuseUnknownParameters(
          processNamed(transaction.config.app, task.process),
          task.parameters,
        );
        const [run] = await queue(transaction, reply, task);
        return run;
      }),
    );
  });
}
