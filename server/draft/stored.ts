import { randomBytes } from 'node:crypto';
import * as Y from 'yjs';
import type { JsonObject } from '#shared/draft/cells';
import { Draft } from '#shared/draft/draft';
import { isSameApp } from '#shared/draft/same';
import { Refusal } from '#shared/model/problem';
import type { Transaction } from '../commit/transaction';
import { findApp, type Ledger } from '../store/apps';
import type { Connection } from '../store/database';
import {
  addDraftUpdate,
  clearDraftUpdates,
  countDraftUpdates,
  draftUpdatesSince,
} from '../store/draft';

/** Past this many, the stored updates are joined into one. */
const MAX_UPDATES = 1_000;

/** How a publication stands to the draft: it comes from it, yields to it, or overwrites it. */
export type DraftPolicy = 'source' | 'keep' | 'discard';

async function loadDoc(sql: Connection): Promise<Y.Doc> {
  const doc = new Y.Doc();
  for (const { bytes } of await draftUpdatesSince(sql, 0)) Y.applyUpdate(doc, bytes);
  return doc;
}

export async function appendToDraft(transaction: Transaction, update: Uint8Array): Promise<void> {
  const { sql } = transaction;
  let bytes = update;
  if ((await countDraftUpdates(sql)) >= MAX_UPDATES) {
    const doc = await loadDoc(sql);
    Y.applyUpdate(doc, update);
    bytes = Y.encodeStateAsUpdate(doc);
    await clearDraftUpdates(sql);
  }
  await addDraftUpdate(sql, { seq: transaction.nextSeq(), bytes });
}

/** Part of every publication, before the new version is added: the draft then says what it says. */
export async function alignDraft(
  transaction: Transaction,
  file: JsonObject,
  ledger: Ledger,
  policy: DraftPolicy,
): Promise<void> {
  const { sql, config } = transaction;
  const doc = await loadDoc(sql);
  const draft = new Draft(doc, { author: '', newId: () => randomBytes(9).toString('base64url') });

  if (policy !== 'discard' && !isSameApp(draft.file, file)) {
    if (policy === 'source') {
      throw new Refusal(
        'conflict',
        'The draft has changed since you reviewed it. Look at the changes again.',
      );
    }
    const published = (await findApp(sql, config.app.version))?.file ?? {};
    if (!isSameApp(draft.file, published as object)) {
      const message =
        'The draft in the studio has changes that are not published. Publish those first, or give them up with ?discardDraft=true or --discard-draft.';
      throw new Refusal('conflict', message);
    }
  }
  const before = Y.encodeStateVector(doc);
  const paths = Object.entries(ledger).map(([type, entries]) => [type, Object.keys(entries)]);
  draft.follow({ version: config.app.version + 1, file, paths: Object.fromEntries(paths) });
  await appendToDraft(transaction, Y.encodeStateAsUpdate(doc, before));
}
