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

const RUNS_AT_ONCE = 200;

const VERBS = {
  release: { summary: 'Release every run that is held after a restore', act: retryRun },
  drop: { summary: 'Drop every run that is held after a restore', act: cancelRun },
};

const state = { summary: 'What the last restore has left to decide' };
const resume = { summary: 'Let new messages and calls go out after a restore' };
const applyAll = { summary: 'Stop waiting for work that has not come back' };
const applyOne = {
  summary: 'Apply work that was given back, and let it call other systems',
  params: z.object({ id: z.string() }),
};
const strays = { summary: 'Documents as devices had them, as JSON lines' };
const forget = { summary: 'Forget the documents that devices had' };

export function restoreRoutes(api: Api, { core }: Services): void {
  const config = FOR_ADMINS;
  const { committer, database } = core;

  api.get('/restore', { config, schema: state }, () => restoreState(core));

  api.post('/restore/resume', { config, schema: resume }, (_request, reply) =>
    write(core, reply, () => answering(({ sql }) => endWithholding(sql).then(() => ({})))),
  );

  for (const [verb, { summary, act }] of Object.entries(VERBS)) {
    api.post(`/restore/runs/${verb}`, { config, schema: { summary } }, async () => {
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

  api.post('/restore/replays/apply', { config, schema: applyAll }, async () => {
    await retryReplays(core, 'earlier');
    return restoreState(core);
  });

  api.post('/restore/replays/:id/apply', { config, schema: applyOne }, async ({ params }) => {
    const replay = await findReplay(database.reader, params.id);
    if (!replay) throw new Refusal('not_found', 'This has already been settled.');
    if (await retryReplay(core, replay.offer, 'calls')) await retryReplays(core, 'refused');
    return restoreState(core);
  });

  api.get('/restore/strays', { config, schema: strays }, (_request, reply) => {
    const lines = jsonLines(openStrays(database.reader));
    return sendFile(core, reply.type('application/jsonl'), 'from-devices.jsonl', lines);
  });

  api.delete('/restore/strays', { config, schema: forget }, (_request, reply) =>
    write(core, reply, () => answering(({ sql }) => clearStrays(sql).then(() => ({})))),
  );
}
