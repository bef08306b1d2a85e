import { NO_LINEAGE } from '#shared/model/task';
import { enqueue } from '../../../server/commit/enqueue';
import { holdQueue } from '../../../server/queue/control';
import { idle, turns } from '../testing/turns';

function write({ world }, work) {
  return world.server.core.committer.write(work);
}

function hold(run, isHeld, process) {
  return write(run, (transaction) => holdQueue(transaction, isHeld, process));
}

export async function resumeAll(run) {
  await hold(run, false);
  await hold(run, false, 'file');
}

function holdOrResume(run) {
  return hold(run, run.dice.chance(0.5), run.dice.pick([undefined, undefined, 'file']));
}

function sweep(run) {
  const task = { kind: 'action', type: 'job', action: 'sweep', isBulk: true, filter: '' };
  const queued = { task, lineage: NO_LINEAGE, user: 'admin' };
  return write(run, (transaction) => enqueue(run.world.server.core, transaction, queued));
}

/** The worker stops as it starts on a backlog, and so leaves runs that are marked as sent. */
async function stopInMidWork(run) {
  const { server } = run.world;
  await hold(run, true);
  await run.world.deliverUp();
  if (run.dice.chance(0.3)) await sweep(run);
  await hold(run, false);
  await turns(run.dice.below(3));
  await server.queue.close();
  await idle();
  for (const { state } of server.rows('SELECT state FROM runs WHERE finished_at IS NULL')) {
    run.count(`${state}AtStop`);
  }
  await run.world.restartServer();
  run.count('restarts');
}

export const QUEUE_STEPS = [
  [3, holdOrResume],
  [1, sweep],
  [2, stopInMidWork],
];
