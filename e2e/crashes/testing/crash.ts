import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished } from 'vitest';
import { startMailServer } from '../../../server/effects/testing/mail-server';
import { startPeer } from '../../../server/effects/testing/peer';
import { openDisk } from '../../../server/store/testing/disk';
import { startTestServer } from '../../../server/testing/server';
import { PATIENTLY } from '../../cluster/testing/pair';

/** From here the bundle finds the packages that it leaves out. */
const CACHE = join(import.meta.dirname, '../../../node_modules/.cache');

const OTHER_CONNECTIONS = `SELECT pid FROM pg_stat_activity WHERE datname = current_database()
  AND backend_type = 'client backend' AND pid <> pg_backend_pid()`;

let bundle;

/** For `beforeAll`. A bundle starts several times faster than the sources would. */
export async function bundleVictim() {
  await mkdir(CACHE, { recursive: true });
  const outDir = await mkdtemp(join(CACHE, 'crashes-'));
  const ssr = join(import.meta.dirname, 'victim.ts');
  const rolldownOptions = {
    output: { entryFileNames: '[name].mjs', chunkFileNames: '[hash].mjs' },
  };
  await build({
    ...{ configFile: false, publicDir: false, logLevel: 'error' },
    build: { ssr, outDir, target: 'node20', rolldownOptions },
  });
  bundle = join(outDir, 'victim.mjs');
  return () => rm(outDir, { recursive: true });
}

/** A server, and the bank and the mail server that its app talks to. */
export async function openScene(appFor) {
  let victim;
  let fatal;
  const meet = async (step) => {
    if (step !== fatal) return;
    fatal = undefined;
    victim.kill('SIGKILL');
    await once(victim, 'exit');
  };
  const bank = await startPeer(async ({ url }) => {
    await meet(url);
    return { status: url === '/closed' ? 403 : 200, body: 'paid' };
  });
  const mail = await startMailServer({ beforeAnswer: () => meet('email') });
  const clock = { now: Date.parse('2027-03-01T12:00Z') };
  const reach = { allowHosts: [bank.host], smtpUrl: mail.smtpUrl };
  const server = await startTestServer({ app: appFor(bank.url), now: () => clock.now, reach });

  const { data, databaseUrl } = server;

  /** Reads what a crash has left, and leaves the repair of it to the next server. */
  function rows(text) {
    const disk = openDisk(server);
    const found = disk.rows(text);
    disk.close();
    return found;
  }

  return {
    ...{ server, bank, mail, clock, rows },

    /**
     * Runs a process on the stopped server's data, and kills it `before` or `after` its n-th commit,
     * or `during` a call to a path or an `email`. False if it finished all its work first.
     */
    async crash({ during, ...commit }, visit = async () => undefined) {
      const settings = { data, databaseUrl, now: clock.now, reach, ...commit };
      const child = fork(bundle, [JSON.stringify(settings)], { execArgv: [] });
      onTestFinished(() => void child.kill('SIGKILL'));
      [victim, fatal] = [child, during];
      child.once('message', async (url) => {
        await visit(url);
        child.send('finish', () => undefined);
      });
      const [code, signal] = await once(child, 'exit');
      fatal = undefined;
      if (code) throw new Error(`The server ended with code ${code}.`);
      // PostgreSQL may still be finishing a commit that the dead server had sent.
      if (databaseUrl) await expect.poll(() => rows(OTHER_CONNECTIONS), PATIENTLY).toEqual([]);
      return signal === 'SIGKILL';
    },

    /** The Idempotency-Key of each call to a path. */
    keysSentTo(path) {
      const calls = bank.heard.filter(({ url }) => url === path);
      return calls.map(({ headers }) => headers['idempotency-key']);
    },
  };
}
