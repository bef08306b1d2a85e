// Runs deploy/Caddyfile on loopback, in front of two servers. It needs `caddy` on the PATH.

import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from 'undici';
import { expect, onTestFinished, test, vi } from 'vitest';
import { docket, launch, scratch, signIn } from '../../server/cli/testing/command';
import { connectTablet } from '../../server/devices/testing/tablet';
import { shopApp } from '../../server/effects/testing/shop';
import { freePort } from '../../server/store/testing/postgres';
import { Client } from '../../server/testing/client';
import { PASSWORD } from '../../server/testing/server';
import { PATIENTLY, usePostgres } from '../cluster/testing/pair';

/** Caddy is its own authority here, and changes nothing outside its folder. */
const ON_LOOPBACK = [
  'local_certs',
  'skip_install_trust',
  'default_bind 127.0.0.1',
  'auto_https disable_redirects',
];

const postgres = usePostgres();

async function startProxy(address: string, servers: string[]) {
  const home = await scratch();
  const file = await readFile(join(import.meta.dirname, '../../deploy/Caddyfile'), 'utf8');
  await writeFile(join(home, 'Caddyfile'), file.replace(/^\{$/m, ['{', ...ON_LOOPBACK].join('\n')));
  const env = { PATH: process.env.PATH, XDG_DATA_HOME: home, XDG_CONFIG_HOME: home };
  const caddy = launch(
    'caddy',
    ['run'],
    { ...env, DOMAIN: address, SERVERS: servers.join(' ') },
    { cwd: home },
  );
  await caddy.printed(/certificate obtained successfully/);

  const root = join(home, 'caddy/pki/authorities/local/root.crt');
  const ca = await readFile(root, 'utf8');
  const usual = getGlobalDispatcher();
  setGlobalDispatcher(new Agent({ connect: { ca } }));
  onTestFinished(() => setGlobalDispatcher(usual));
  return { ...caddy, ca, root };
}

test('behind the proxy, a server stops with no request lost, and its device moves to the other', async () => {
  const url = `https://127.0.0.1:${await freePort()}`;
  const settings = {
    DOCKET_DATA: await scratch(),
    DOCKET_DATABASE_URL: await postgres.createDatabase(),
    DOCKET_ADMIN_PASSWORD: PASSWORD,
    DOCKET_PUBLIC_URL: url,
    DOCKET_TRUST_PROXY: 'loopback',
    DOCKET_DRAIN_SECONDS: '5',
    DOCKET_METRICS_PORT: '0',
  };
  const servers = [docket(['serve'], settings), docket(['serve'], settings)];
  const hosts = await Promise.all(servers.map(async (it) => new URL(await it.address()).host));
  const proxy = await startProxy(url, hosts);
  await vi.waitFor(() => new Client(url).call('GET', '/health'), PATIENTLY);

  const admin = await signIn(url, 'admin', PASSWORD);
  await admin.publish(shopApp([]));
  const { output } = await docket(['doctor'], { ...settings, NODE_EXTRA_CA_CERTS: proxy.root })
    .ended;
  expect(output).toMatch(/ok +HTTPS.*ok +Address/s);

  const { socket } = await connectTablet({ ...admin, ca: proxy.ca });
  const dismissed = once(socket, 'close');
  const [, metrics] = await servers[0].printed(/metrics are at (\S+)\n/);
  const isOnFirst = (await (await fetch(metrics)).text()).includes('docket_sockets 1');
  const [leaving, staying] = isOnFirst ? servers : servers.toReversed();
  leaving.child.kill('SIGTERM');
  let created = 0;
  for (; leaving.child.exitCode === null && created < 10_000; created += 1) {
    await admin.create('order');
  }
  expect([(await dismissed)[0], (await leaving.ended).code]).toEqual([1001, 0]);
  expect(await admin.list('order')).toHaveLength(created);
  await connectTablet({ ...admin, ca: proxy.ca });

  // With no server left, the proxy logs the requests that it fails.
  staying.child.kill('SIGKILL');
  await expect(connectTablet({ ...admin, ca: proxy.ca })).rejects.toThrow(/50[23]/);
  const { input: log } = await proxy.printed(/http\.log\.error.*\n/);
  expect(log).not.toContain(admin.token);
});
