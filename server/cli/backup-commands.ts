import { Option, type Command } from 'commander';
import type { Installation } from '../backup/installation';
import * as options from './options';

function installationIn({ data }: { data: string }): Installation {
  return { data, ...options.storage() };
}

/** The commands that take a whole installation out, or bring one in. */
export function addBackupCommands(
  add: (usage: string, description: string, settings: Option[]) => Command,
): void {
  const { data } = options;

  const verify = new Option('--verify', 'check an existing backup, and write nothing');
  add('backup <file>', 'write a backup, also while the server runs', [data, verify]).action(
    async (file, given) => {
      const commands = await import('./backups');
      await (given.verify ? commands.verify(file) : commands.backup(file, installationIn(given)));
    },
  );

  add('restore <file>', 'restore a backup, while no server runs', [
    data,
    new Option('--replace', 'take the place of what is there, and keep that aside'),
    new Option('--no-replay', 'put the work that devices give back in the inbox, to undo it'),
    new Option('--keep-sign-ins', 'keep the backup’s sign-ins, though some may have been revoked'),
  ]).action(async (file, given) => {
    const { restore } = await import('./backups');
    await restore(file, installationIn(given), given);
  });

  add('export <file>', 'write everything to a zip, in open formats', [data]).action(
    async (file, given) => {
      const { exportAll } = await import('./backups');
      await exportAll(file, installationIn(given));
    },
  );

  add('move-to-postgres', 'copy a SQLite installation to DOCKET_DATABASE_URL', [data]).action(
    async (given) => {
      const { move } = await import('./backups');
      await move(installationIn(given));
    },
  );
}
