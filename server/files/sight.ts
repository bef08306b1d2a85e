import { rightsOn } from '#shared/access/rights';
import type { User } from '#shared/model/user';
import { publishedOf, type Config } from '../commit/config';
import { maySettle } from '../commit/inbox';
import { findApp } from '../store/apps';
import type { Connection } from '../store/database';
import { findDocument, findRecord } from '../store/documents';
import { holdingsOf, type Place, type Source } from '../store/files';
import { findEntry } from '../store/inbox';

export interface Onlooker {
  readonly sql: Connection;
  readonly config: Config;
  readonly user: User;
}

/** What a file rests on where this user can see it, a whole upload before a promise (G6). */
export async function sourceSeen(onlooker: Onlooker, hash: string): Promise<Source | undefined> {
  let promised: Source | undefined;
  for await (const holding of holdingsOf(onlooker.sql, hash)) {
    if (promised && !holding.isWhole) continue;
    const sees = holding.kind === 'entry' ? seesEntry : seesField;
    if (holding.kind !== 'app' && !(await sees(onlooker, holding))) continue;
    if (holding.isWhole) return holding;
    promised = holding;
  }
  return promised;
}

/** History shows a field's past to whoever sees the field now, so one check serves for both. */
async function seesField({ sql, config, user }: Onlooker, place: Place): Promise<boolean> {
  if (user.admin) return true;
  const record = await findRecord(sql, place.holder);
  const rights = record && !record.deleted && rightsOn(config.app, user, record.document);
  if (!rights) return false;
  const { document } = record;
  if (config.app.types.get(document.type)?.paths.has(place.path)) {
    return rights.view.has(place.path);
  }
  // As in history, the last version that had a removed field says who may see it.
  const former = await findApp(sql, config.ledger[document.type]?.[place.path]?.version ?? 0);
  return !!former && !!rightsOn(publishedOf(former).app, user, document)?.view.has(place.path);
}

async function seesEntry({ sql, config, user }: Onlooker, { holder }: Place): Promise<boolean> {
  const { entry } = (await findEntry(sql, holder)) ?? {};
  if (!entry) return false;
  return maySettle(config.app, user, entry, await findDocument(sql, entry.command.document));
}
