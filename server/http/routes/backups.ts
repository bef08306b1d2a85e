import * as z from 'zod';
import { Refusal } from '#shared/model/problem';
import { jsonLines, sendFile } from '../../export/download';
import { cancelRun, retryRun } from '../../queue/control';
import { retryReplay, retryReplays } from '../../replay/offers';
import { restoreState } from '../../replay/state';
import { openStrays } from '../../replay/strays';
import { findReplay } from '../../store/replays';
import { clearStrays, endWithholding, withheldRuns } from '../../store/restores';
import { FOR_ADMINS, type Api, type Services } from '../api';
import { answering, write } from '../writes';

const params = z.object({ id: z.string() });

const RUNS_AT_ONCE = 200;

const VERBS = {
  release: { summary: 'Release every run that is held after a restore', act: retryRun },
  drop: { summary: 'Drop every run that is held after a restore', act: cancelRun },
};

function forAdmins(summary: string): { schema: { summary: string }; config: typeof FOR_ADMINS } {
  return { schema: { summary }, config: FOR_ADMINS };
}

export function backupRoutes(api: Api, { core, backups }: Services): void {
  api.get('/backups', forAdmins('The backups that the server has made'), () => backups.state());

  api.post('/backups', forAdmins('Start a backup'), async ({ caller }) => {
    await backups.start(caller.user.username);
    return backups.state();
  });

  const everything = { summary: 'Export everything, as a zip in open formats' };
  api.get(
    '/export',
    { schema: everything, config: { ...FOR_ADMINS, audit: true } },
    async ({ caller }, reply) => {
      const { exportEverything } = await import('../../export/everything');
      return sendFile(
        core,
        reply.type('application/zip'),
        'docket-export.zip',
        exportEverything(core, caller.user),
      );
    },
  );
}

export function restoreRoutes(api: Api, { core }: Services): void {
  const { committer, database } = core;
  api.get('/restore', forAdmins('What the last restore has left to decide'), () =>
    restoreState(core),
  );

  api.post(
    '/restore/resume',
    forAdmins('Let new messages and calls go out after a restore'),
    (_request, reply) =>
      write(core, reply, () => answering(({ sql }) => endWithholding(sql).then(() => ({})))),
  );

  for (const [verb, { summary, act }] of Object.entries(VERBS)) {
    api.post(`/restore/runs/${verb}`, forAdmins(summary), async () => {
      // Listed first, so that what a released run goes on to send is not released unseen.
      const runs = await withheldRuns(database.reader, Number.MAX_SAFE_INTEGER);
      for (let start = 0; start < runs.length; start += RUNS_AT_ONCE) {
        await committer.write(async (transaction) => {
          for (const { id } of runs.slice(start, start + RUNS_AT_ONCE)) {
            await act(core, transaction, id);
          }
        });
      }
      return restoreState(core);
    });
  }

  api.post(
    '/restore/replays/apply',
    forAdmins('Stop waiting for work that has not come back'),
    async () => {
      await retryReplays(core, 'earlier');
      return restoreState(core);
    },
  );

  const one = { summary: 'Apply work that was given back, and let it call other systems', params };
  api.post(
    '/restore/replays/:id/apply',
    { schema: one, config: FOR_ADMINS },
    async ({ params }) => {
      const replay = await findReplay(database.reader, params.id);
      if (!replay) throw new Refusal('not_found', 'This has already been settled.');
      if (await retryReplay(core, replay.offer, 'calls')) await retryReplays(core, 'refused');
      return restoreState(core);
    },
  );

  api.get(
    '/restore/strays',
    forAdmins('Documents as devices had them, as JSON lines'),
    (_request, reply) =>
      sendFile(
        core,
        reply.type('application/jsonl'),
        'from-devices.jsonl',
        jsonLines(openStrays(database.reader)),
      ),
  );

  api.delete(
    '/restore/strays',
    forAdmins('Forget the documents that devices had'),
    (_request, reply) =>
      write(core, reply, () => answering(({ sql }) => clearStrays(sql).then(() => ({})))),
  );
}
