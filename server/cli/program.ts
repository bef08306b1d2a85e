import { Command, Option } from 'commander';
import { Refusal } from '#shared/model/problem';
import { version } from '../../package.json';
import type { Reach } from '../core';
import { addBackupCommands } from './backup-commands';
import * as options from './options';
import type { ServeOptions } from './serve';

function settingsIn(given: ServeOptions & Reach & Record<string, unknown>): ServeOptions {
  const adminPassword = process.env.DOCKET_ADMIN_PASSWORD || undefined;
  const reach = {
    allowHosts: given.allowHosts,
    allowFolders: given.allowFolders,
    mailFrom: given.mailFrom || undefined,
    smtpUrl: options.smtpUrl(),
  };
  return { ...given, limits: options.limitsIn(given), adminPassword, ...options.storage(), reach };
}

/** Each command loads its own code, so that none waits for what only another needs. */
function buildProgram(): Command {
  const program = new Command('docket')
    .description('Document workflows that go on without a connection.')
    .version(version);
  const add = (usage: string, description: string, settings: Option[]): Command =>
    settings.reduce(
      (command, option) => command.addOption(option),
      program.command(usage).description(description),
    );
  const { data, host, port, trustProxy, allowHosts, mailFrom, limitsIn } = options;
  const limits = [...options.limits.values()];

  const serving = [
    data,
    host,
    port,
    options.publicUrl,
    trustProxy,
    allowHosts,
    options.allowFolders,
    mailFrom,
    ...options.tls,
    ...options.operations,
    ...options.backups,
    ...limits,
  ];
  add('serve', 'run the server', serving).action(async (given) => {
    const { serve } = await import('./serve');
    await serve(settingsIn(given));
  });

  add('doctor', 'check an installation, with the server’s settings', serving).action(
    async (given) => {
      const { doctor } = await import('./doctor');
      await doctor(settingsIn(given), options.variablesOf(serving));
    },
  );

  const discard = new Option(
    '--discard-draft',
    "overwrite unpublished changes in the studio's draft",
  );
  add('apply <file>', 'check an app file and publish it', [data, discard, ...limits]).action(
    async (file, given) => {
      const { apply } = await import('./apply');
      await apply(file, given.data, limitsIn(given), given.discardDraft ? 'discard' : 'keep');
    },
  );

  add('password <username>', 'set a password, from a prompt or standard input', [data]).action(
    async (username, given) => {
      const { setPassword } = await import('./password');
      await setPassword(username, given.data);
    },
  );
  addBackupCommands(add);
  return program;
}

export async function runProgram(argv: readonly string[]): Promise<void> {
  try {
    await buildProgram().parseAsync(argv);
  } catch (error) {
    // A stack trace helps with a fault of Docket's, but not with a missing file or a full disk.
    const isExplained = error instanceof Refusal || (error instanceof Error && 'code' in error);
    console.error(isExplained ? error.message : error);
    process.exitCode = 1;
  }
}
