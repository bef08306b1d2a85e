import { rightsOn } from '#shared/access/rights';
import { filesOf, type FileValue } from '#shared/files/file';
import { typeNamed } from '#shared/model/app';
import { countOf, type Tally } from '#shared/model/import';
import { Refusal } from '#shared/model/problem';
import type { Progress } from '#shared/model/run';
import type { ActionTask } from '#shared/model/task';
import type { User } from '#shared/model/user';
import type { ImportSettings } from '#shared/rules/once';
import type { Core } from '../core';
import { sourceSeen } from '../files/sight';
import { commitPart } from '../http/writes';
import { stillSent } from '../queue/runner';
import { changeRun } from '../queue/transitions';
import { findUpload } from '../store/files';
import { documentsDoneBy } from '../store/run-documents';
import type { RunRecord } from '../store/runs';
import { toDocuments } from './documents';
import { addTo, importFile, tallyOf } from './import';
import { withUpload } from './upload';

const MAX_REFUSALS_LISTED = 200;
const NEWS_MILLISECONDS = 250;

export interface RunImport {
  readonly run: RunRecord;
  readonly task: ActionTask;
  readonly rule: ImportSettings;
  readonly user: User;
  readonly progress: Progress;
}

type Source = Pick<FileValue, 'hash'> & Partial<Pick<FileValue, 'name'>>;

/** The Import Documents rule. Each part leaves a receipt, so a crash repeats no row (G10). */
export async function importForRun(core: Core, job: RunImport): Promise<void> {
  const { run, task, rule, user } = job;
  const { committer, limits } = core;
  const type = typeNamed(committer.config.app, rule.type ?? task.type);
  const imported = tallyOf();
  const stop = new AbortController();
  let toldAt = 0;
  const tell = (isImported: boolean): Promise<void> =>
    committer.write(async (transaction) => {
      if (!(await stillSent(transaction.sql, run))) stop.abort();
      const shown = countOf(imported) > 0 && { imported };
      await changeRun(transaction, run, { progress: { ...job.progress, ...shown, isImported } });
      toldAt = performance.now();
    });

  try {
    for (const { hash, name } of await sourcesOf(core, job)) {
      const content = await core.files.find(hash);
      if (!content) throw new Refusal('failed', "The file is missing from the server's files.");
      const { username } = user;
      const identity = { id: `[${run.id} ${hash}]`, username, fingerprint: hash };
      const destination = toDocuments(
        { core, username, type },
        { resendKey: identity.id, commit: (plan, part) => commitPart(core, identity, part, plan) },
      );
      const onPart = async (part: Tally): Promise<void> => {
        addTo(imported, name ? named(part, name) : part, MAX_REFUSALS_LISTED);
        if (performance.now() > toldAt + NEWS_MILLISECONDS) await tell(false);
      };
      const mapping = { ...task.import, key: rule.key ?? task.import?.key };
      const watcher = { signal: stop.signal, onPart };
      await withUpload(content.stream(), limits.importBytes, ({ path }) =>
        importFile({ path, limits, mapping, destination, watcher }),
      ).catch((error) => {
        throw name && error instanceof Refusal
          ? new Refusal('failed', `${name}: ${error.message}`)
          : error;
      });
    }
    await tell(true);
  } catch (error) {
    await tell(false);
    if (!stop.signal.aborted) throw error;
  }
}

function named(part: Tally, name: string): Tally {
  const refused = part.refused.map(({ row, message }) => ({ row, message: `${name}: ${message}` }));
  return { ...part, refused };
}

/** Only files that the user has uploaded, or may see: a hash alone opens nothing (G6). */
async function sourcesOf(core: Core, { run, task, rule, user }: RunImport): Promise<Source[]> {
  const { reader: sql } = core.database;
  const { config } = core.committer;
  if (rule.field === undefined) {
    const hash = task.import?.file;
    if (!hash) return [];
    if ((await findUpload(sql, hash, user.username))?.isWhole) return [{ hash }];
    throw new Refusal('not_found', 'You have not uploaded this file.');
  }
  const files = new Map<string, FileValue>();
  for await (const page of documentsDoneBy(sql, [run.id])) {
    const seen = page.filter((it) => rightsOn(config.app, user, it)?.view.has(rule.field ?? ''));
    for (const file of seen.flatMap(({ fields }) => filesOf(fields[rule.field ?? '']))) {
      if (!(await sourceSeen({ sql, config, user }, file.hash))?.isWhole) {
        throw new Refusal('pending_files', `${file.name} has not reached the server yet.`);
      }
      files.set(file.hash, file);
    }
  }
  return [...files.values()];
}
