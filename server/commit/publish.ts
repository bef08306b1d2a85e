import { setImmediate as nextTurn } from 'node:timers/promises';
import { audienceOf } from '#shared/access/members';
import type { JsonObject } from '#shared/draft/cells';
import { refresh, type Revision } from '#shared/engine/refresh';
import { ALL } from '#shared/filters/filter';
import { CAUSES } from '#shared/model/causes';
import { compileApp, type DocumentType } from '#shared/model/app';
import type { User } from '#shared/model/user';
import { parseApp } from '#shared/publish/check-app';
import { runAsWarnings } from '#shared/publish/run-as';
import { deepEqual } from 'fast-equals';
import type { Core } from '../core';
import { alignDraft, type DraftPolicy } from '../draft/stored';
import { newId } from '../ids';
import { refuseMissingAssets } from '../reports/assets';
import { rearm } from '../schedules/arm';
import { wakeDeliveries } from '../queue/control';
import { syntaxFault } from '../scripts/syntax';
import { addApp } from '../store/apps';
import { indexFields } from '../store/indexes';
import { queryPage, type Position } from '../store/queries';
import { timestamp } from '../timestamp';
import type { Published } from './config';
import { hostOn } from './host';
import { extendLedger, fieldsRetyped } from './ledger';
import { refuseDuplicates, refuseStranding } from './misfits';
import { runLocked, type Plan, type Work } from './plans';
import type { Transaction } from './transaction';
import { planWrites } from './writes';

const PAGE_SIZE = 200;

export interface Publication {
  readonly version: number;
  /** What will fail on this server, though the file is right. Left out if there is nothing. */
  readonly warnings?: string[];
}

/**
 * Checks an app file, and returns the work that makes it the next version. Documents are fitted
 * to it in the same transaction, so nothing ever runs against a half-published app (G11).
 */
export function planPublish(
  core: Core,
  file: unknown,
  user: User,
  policy: DraftPolicy = 'keep',
): Work<Publication> {
  const definition = parseApp(file, syntaxFault);
  return async (transaction) => {
    const { sql, config: previous } = transaction;
    const app = compileApp(definition, previous.app.version + 1);
    await refuseStranding(sql, previous.app, app);
    await refuseMissingAssets(sql, app);
    const ledger = extendLedger(previous.ledger, app);
    await alignDraft(transaction, file as JsonObject, ledger, policy);

    const stamp = { publishedBy: user.username, publishedAt: timestamp(core) };
    await transaction.reconfigure(() =>
      addApp(sql, { version: app.version, file, ledger, ...stamp }),
    );
    await indexFields(sql, app);
    await refreshDocuments(core, transaction, previous, user);
    await refuseDuplicates(sql, previous, app);
    await rearm(sql, previous.app, app, core.now());
    if (definition.smsGateway) await wakeDeliveries(transaction, 'sms');
    const warnings = runAsWarnings(app, previous.users).map(
      ({ address, message }) => `${address.join('.')}: ${message}.`,
    );
    return { version: app.version, ...(warnings.length > 0 && { warnings }) };
  };
}

/** All that a type's stored documents follow from, apart from their own values. */
function derivationOf(type: DocumentType | undefined): unknown {
  return {
    statuses: [...(type?.statuses.keys() ?? [])].sort(),
    formulas: type?.formulas.map(({ field, source }) => [field.path, source]),
    numbers: type?.definition.fields.filter((field) => field.type === 'sequence'),
    access: type?.definition.accessGroups.map(({ name, members, grants }) => [
      name,
      members,
      grants.map((grant) => grant.statuses),
    ]),
  };
}

async function refreshDocuments(
  core: Core,
  transaction: Transaction,
  previous: Published,
  user: User,
): Promise<void> {
  const { app } = transaction.config;
  let due = [...app.types.values()].filter(
    (type) =>
      fieldsRetyped(previous.ledger, type).length > 0 ||
      app.timezone !== previous.app.timezone ||
      !deepEqual(derivationOf(type), derivationOf(previous.app.types.get(type.name))),
  );
  // Types that read a refreshed type follow in the next pass, until nothing changes any more.
  for (let pass = 0; due.length > 0 && pass < core.limits.chainDepth; pass += 1) {
    const following = new Set<string>();
    for (const type of due) {
      const retyped = fieldsRetyped(previous.ledger, type).filter((field) => !field.computed);
      const known = previous.app.types.get(type.name)?.statuses;
      const addedStatuses = [...type.statuses.keys()].filter((name) => !known?.has(name));
      const isChanged = await refreshType(
        core,
        transaction,
        type,
        { retyped, addedStatuses },
        user,
      );
      if (!isChanged && pass > 0) continue;
      for (const dependent of type.dependents) following.add(dependent.type);
    }
    due = [...app.types.values()].filter((type) => following.has(type.name));
  }
}

async function refreshType(
  core: Core,
  transaction: Transaction,
  type: DocumentType,
  revision: Revision,
  user: User,
): Promise<boolean> {
  const start = transaction.through;
  const query = { type: type.name, filter: ALL, sorts: [], limit: PAGE_SIZE };
  let position: Position | undefined;
  do {
    const page = await queryPage(transaction.sql, query, position);
    for (const { id } of page.documents) {
      await runLocked(transaction, planRefresh(core, type, id, revision, user));
    }
    position = page.end;
    // Writers must wait for a publication, but readers need not.
    await nextTurn();
  } while (position);
  return transaction.through > start;
}

function planRefresh(
  core: Core,
  type: DocumentType,
  id: string,
  revision: Revision,
  user: User,
): Plan<void> {
  return async (view) => {
    const origin = { id: newId(), user };
    const host = hostOn(view, core, origin);
    const { writes, numbers } = await refresh(id, revision, origin, host);
    const record = await view.record(id);
    const document = record?.document ?? null;
    const hasNewAudience =
      document && !deepEqual(record?.audience, [...audienceOf(type, document)]);
    const rewrite = hasNewAudience ? [{ id, before: document, after: document }] : [];
    const author = { user: user.username, cause: CAUSES.publishing(host.app.version) };
    return planWrites(
      view,
      host,
      { writes: writes.length > 0 ? writes : rewrite, numbers },
      author,
    );
  };
}
