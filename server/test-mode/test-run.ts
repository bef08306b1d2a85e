import type { JobOutcome } from '#shared/engine/crawl';
import { wasNeverStarted, type Outcome, type Write } from '#shared/engine/outcome';
import { crudOf } from '#shared/engine/save';
import { compileApp, typeNamed, type App } from '#shared/model/app';
import { changesBetween } from '#shared/model/change';
import type { Document } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import type { TestRequest, TestResult, TestWrite } from '#shared/model/test-run';
import type { User } from '#shared/model/user';
import { parseApp } from '#shared/publish/check-app';
import { Attempts } from '../commit/attempts';
import { hostOn } from '../commit/host';
import { View } from '../commit/view';
import type { Core } from '../core';
import { newId } from '../ids';
import { syntaxFault } from '../scripts/syntax';
import { play } from './play';
import { Rehearsal } from './rehearsal';
import { Scene } from './scene';

/** Works out what a run would do. Its outcome never reaches the committer, so nothing is done. */
export async function testRun(core: Core, admin: User, request: TestRequest): Promise<TestResult> {
  const { config, head } = core.committer;
  const draft = request.app && parseApp(request.app, syntaxFault);
  const app = draft ? compileApp(draft, config.app.version + 1) : config.app;
  const user = request.user === undefined ? admin : config.users.get(request.user);
  if (!user?.active) {
    throw new Refusal('invalid', `There is no active user named "${request.user}".`, {
      field: 'user',
    });
  }

  const origin = { id: newId(), user };
  const view = new View(core.database.reader, { ...config, app }, head.seq, new Attempts(), false);
  const real = hostOn(view, core, origin);
  const server = new Rehearsal(real.server, request.mockAnswers);
  const scene = new Scene({ ...real, server }, config.ledger, origin);
  return resultOf(app, await play(scene, request, origin), server);
}

function resultOf(app: App, outcome: Outcome, { secrets, atOnce, calls }: Rehearsal): TestResult {
  const { state, problem, messages, trace = { steps: [], omitted: 0 } } = outcome;
  const queued = [
    ...(wasNeverStarted(outcome) ? [] : atOnce).map(({ task }) => ({
      task,
      waitsForCommit: false,
    })),
    ...outcome.tasks.map(({ task }) => ({ task, waitsForCommit: true })),
  ];
  const writes = outcome.writes.map((write) => describe(app, write));
  const { harvest } = outcome as Partial<JobOutcome>;
  const [passages, identities] = [harvest?.passages, harvest && [...harvest.identities.values()]];
  return {
    // Only a device is ever undecided.
    state: state as TestResult['state'],
    problem,
    trace,
    messages,
    ...secrets.conceal({ writes, queued, calls, passages, identities }),
  };
}

function describe(app: App, { id, before, after }: Write): TestWrite {
  const { type, status } = (after ?? before) as Document;
  const { fields } = typeNamed(app, type);
  return {
    id,
    type,
    kind: crudOf(before, after),
    status: status === before?.status ? undefined : { old: before?.status ?? null, new: status },
    changes: after ? changesBetween(fields, before?.fields ?? {}, after.fields) : [],
    comments: after?.comments?.slice(before?.comments?.length).map(({ text }) => text) ?? [],
  };
}
