import { DAY } from '#shared/expressions/dates';
import { recentBackups } from '../store/backups';
import type { Connection } from '../store/database';
import { heldProcesses, isHeld, WHOLE_QUEUE } from '../store/lanes';
import {
  countRunsIn,
  countRunsSentBefore,
  longestWaiting,
  watchedListeners,
} from '../store/vitals';
import { fault, ok, warning, type Finding, type Settings } from './finding';

const HOUR = 60 * 60_000;
const OLDEST_BACKUP_DAYS = 2;

const SCHEDULE =
  'Set DOCKET_BACKUP_SCHEDULE, such as "0 3 * * *", unless you back up in another way.';
const LOOK = 'Look at them under Admin, Queue, and retry or cancel them.';

/** Only the server's own are on record: `docket backup` writes nothing to the database. */
export async function* checkBackups(sql: Connection, settings: Settings): AsyncIterable<Finding> {
  const ended = (await recentBackups(sql)).filter(({ state }) => state !== 'running');
  const [last] = ended;
  if (last?.note) {
    const finding = last.state === 'failed' ? fault : warning;
    yield finding(
      `The last has a problem: ${last.note}`,
      'Remove the cause, and start one under Admin, Backups.',
    );
  }
  const good = ended.find(({ state }) => state === 'done');
  const remedy = settings.backupSchedule
    ? 'See that a server runs with this schedule, and that it is often enough.'
    : SCHEDULE;
  if (!good) return yield warning('The server has made none.', remedy);
  const days = Math.floor((Date.now() - Date.parse(good.startedAt)) / DAY);
  yield days < OLDEST_BACKUP_DAYS
    ? ok(`The last good one is of ${good.startedAt}.`)
    : warning(`The last good one is ${days} days old.`, remedy);
}

export async function* checkRuns(sql: Connection): AsyncIterable<Finding> {
  const hourAgo = new Date(Date.now() - HOUR).toISOString();
  const [failed, stuck] = [
    await countRunsIn(sql, 'error'),
    await countRunsSentBefore(sql, hourAgo),
  ];
  const [waiting, held] = [await longestWaiting(sql), await heldProcesses(sql)];
  const resume = 'Resume under Admin, Queue, if that is no longer meant.';

  const findings: Finding[] = [];
  if (failed > 0) findings.push(warning(`Failed: ${failed}.`, LOOK));
  if (stuck > 0) findings.push(warning(`Under way for over an hour: ${stuck}.`, LOOK));
  if (waiting && waiting < hourAgo) {
    findings.push(
      warning(
        `One has been waiting since ${waiting}.`,
        'See that a server runs, and what is ahead of it under Admin, Queue.',
      ),
    );
  }
  if (await isHeld(sql, WHOLE_QUEUE)) findings.push(warning('The queue is held.', resume));
  if (held.length > 0) findings.push(warning(`Held processes: ${held.join(', ')}.`, resume));
  for (const { id, problem } of await watchedListeners(sql)) {
    if (problem) {
      findings.push(
        fault(
          `The listener on ${id} fails: ${problem}`,
          'Check that database, and the connection’s secret.',
        ),
      );
    }
  }
  yield* findings.length > 0 ? findings : [ok('None is stuck or has failed.')];
}
