import * as z from 'zod';
import { processNamed } from '#shared/model/app';
import type { QueueState } from '#shared/model/run';
import { holdQueue } from '../../queue/control';
import type { Connection } from '../../store/database';
import { heldProcesses, isHeld, WHOLE_QUEUE } from '../../store/lanes';
import { countRuns } from '../../store/runs';
import { FOR_ADMINS, type Api, type Services } from '../api';
import { queueAnswer } from '../run-answers';
import { answering, write } from '../writes';

const read = {
  summary: 'What is held, and how many runs are in each state',
  response: { 200: queueAnswer },
};

const body = z.strictObject({ process: z.string().optional() });

const SUMMARIES = {
  hold: 'Keep runs from starting: those of one process, or all but bulk actions',
  resume: 'Undo a hold',
};

export function queueRoutes(api: Api, { core }: Services): void {
  api.get('/queue', { schema: read, config: FOR_ADMINS }, () => core.database.snapshot(stateOf));

  for (const [verb, summary] of Object.entries(SUMMARIES)) {
    const schema = { ...read, summary, body };
    api.post(`/queue/${verb}`, { schema, config: FOR_ADMINS }, ({ body: { process } }, reply) =>
      write(core, reply, () =>
        answering(async (transaction) => {
          const { sql, config } = transaction;
          // A hold can outlive its process, and must still be open to release.
          const isUnheld = process !== undefined && !(await heldProcesses(sql)).includes(process);
          if (isUnheld) processNamed(config.app, process);
          await holdQueue(transaction, verb === 'hold', process);
          return stateOf(sql);
        }),
      ),
    );
  }
}

async function stateOf(sql: Connection): Promise<QueueState> {
  return {
    held: await isHeld(sql, WHOLE_QUEUE),
    heldProcesses: await heldProcesses(sql),
    counts: await countRuns(sql),
  };
}
