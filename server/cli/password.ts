import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { Refusal } from '#shared/model/problem';
import { recordAct } from '../auth/audit';
import { hashPassword } from '../auth/passwords';
import { addFirstAdmin, changeUser, FIRST_ADMIN, userNamed } from '../auth/users';
import { foldUsername } from '../commit/config';
import { closeCore } from '../core';
import { openDataFolder } from '../data-folder';
import { storage } from './options';

/** The way back in for someone who has the server's files, but no password. */
export async function setPassword(username: string, folder: string): Promise<void> {
  const passwordHash = await hashPassword(await readPassword());
  const options = storage();
  const core = await openDataFolder(folder, options);
  const isNew = !userNamed(core.committer.config, username);
  try {
    const user = await core.committer.write(async (transaction) => {
      const act = { act: 'Set a password from the command line', subject: username };
      await recordAct(transaction, act, core.now());
      return isNew && foldUsername(username) === foldUsername(FIRST_ADMIN)
        ? addFirstAdmin(transaction, passwordHash)
        : changeUser(transaction, username, { passwordHash });
    });
    if (isNew) {
      // In the wrong folder this has set up an empty installation, which must not pass for a reset.
      const place = options.databaseUrl ? 'The database' : resolve(folder);
      console.log(`${place} had no user named ${user.username}, so one has been created there.`);
      console.log('If you meant another installation, give this command its server’s settings.');
    } else console.log(`${user.username} has a new password, and is signed out everywhere.`);
    if (!user.active) console.log('This user cannot sign in until an admin activates them.');
  } finally {
    await closeCore(core);
  }
}

async function readPassword(): Promise<string> {
  const { stdin, stderr } = process;
  // With no output to echo to, a terminal shows nothing of what is typed.
  const reader = createInterface({ input: stdin, terminal: stdin.isTTY });
  const lines = reader[Symbol.asyncIterator]();
  const ask = async (prompt: string): Promise<string> => {
    if (stdin.isTTY) stderr.write(prompt);
    const { value = '' } = await lines.next();
    if (stdin.isTTY) stderr.write('\n');
    return value;
  };

  try {
    const password = await ask('New password: ');
    if (!stdin.isTTY || password === '' || password === (await ask('Once more: '))) return password;
    throw new Refusal('invalid', 'The two passwords differ. Nothing was changed.');
  } finally {
    reader.close();
  }
}
