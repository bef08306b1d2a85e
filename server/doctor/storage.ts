import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { markOf } from '../cluster/sharing';
import { filesIn, keyFileIn, keyIn, openFiles } from '../data-folder';
import { FolderStore } from '../files/folder-store';
import type { Connection } from '../store/database';
import { wholeFiles } from '../store/files';
import { allSecrets } from '../store/secrets';
import { findSetting } from '../store/settings';
import { Vault } from '../vault';
import { fault, ok, warning, type Finding, type Settings } from './finding';

const BRING_KEY =
  'Put back the key that the installation was set up with. docs/operations.md says what to do if it is lost.';

/** Undefined where the server would make a new key. */
export async function vaultOf({ key, data }: Settings): Promise<Vault | undefined> {
  if (key) return new Vault(key);
  return existsSync(keyFileIn(data)) ? new Vault(await keyIn(data)) : undefined;
}

export async function* checkKey(sql: Connection, settings: Settings): AsyncIterable<Finding> {
  const file = resolve(keyFileIn(settings.data));
  const vault = await vaultOf(settings);
  if (!vault) {
    return yield fault(`${file} is missing, and DOCKET_SECRET_KEY is not set.`, BRING_KEY);
  }

  const sealed = new Map((await allSecrets(sql)).map((it) => [`the secret ${it.name}`, it.sealed]));
  for (const name of ['mail', 'provider', 'push'] as const) {
    const setting = await findSetting(sql, name);
    if (setting) sealed.set(`the ${name} settings`, setting);
  }
  const closed = [...sealed].filter(([, text]) => !opens(vault, text)).map(([name]) => name);
  const mark = await findSetting(sql, 'mark');
  if (mark && mark !== markOf(vault).hash) {
    yield fault('The database was set up with another key.', BRING_KEY);
  } else if (closed.length > 0) yield fault(`It does not open ${closed.join(', ')}.`, BRING_KEY);
  else yield ok(`It opens the stored secrets and settings: ${sealed.size} in all.`);

  if (!settings.key && process.platform !== 'win32' && ((await stat(file)).mode & 0o007) !== 0) {
    yield warning('Its file is open to other users.', `Run: chmod 600 ${file}`);
  }
}

function opens(vault: Vault, sealed: string): boolean {
  try {
    vault.open(sealed);
    return true;
  } catch {
    return false;
  }
}

export async function* checkFiles(sql: Connection, settings: Settings): AsyncIterable<Finding> {
  const files = settings.filesUrl
    ? await openFiles(settings.data, settings)
    : new FolderStore(filesIn(settings.data), { mayCreate: false });
  await files.check();

  let [needed, missing] = [0, 0];
  let first: string | undefined;
  for await (const hash of wholeFiles(sql)) {
    needed += 1;
    if (await files.find(hash)) continue;
    missing += 1;
    first ??= hash;
  }
  yield missing === 0
    ? ok(`The files that the database names are there: ${needed} in all.`)
    : fault(
        `Missing: ${missing} of ${needed}. The first is ${first}.`,
        'See that this is the right folder or bucket. If so, take them from a backup.',
      );
}
