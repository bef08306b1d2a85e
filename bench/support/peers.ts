import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { build } from 'vite';

const CACHE = join(homedir(), '.cache', 'docket-bench');

export interface Runtime {
  readonly execPath: string;
  /** Makes npm run on it, and build native modules against its headers. */
  readonly env: NodeJS.ProcessEnv;
}

/** A Node of another version, from conda-forge. */
export function installNode(major: number): Runtime {
  const folder = join(CACHE, `node-${major}`);
  const execPath = join(folder, 'bin', 'node');
  if (!existsSync(execPath)) {
    console.error(`Installing Node ${major} in ${CACHE}, with micromamba…`);
    const wanted = ['-y', '-q', '-p', folder, '-c', 'conda-forge', `nodejs=${major}`];
    execFileSync('micromamba', ['create', ...wanted]);
  }
  const PATH = [join(folder, 'bin'), process.env.PATH].join(delimiter);
  const headers = { npm_config_nodedir: folder, CPATH: join(folder, 'include') };
  return { execPath, env: { ...process.env, PATH, ...headers } };
}

/** Installs exact versions on first use, away from Docket's own packages. Returns their folder. */
export function installPeer(packages: readonly string[], runtime?: Runtime): string {
  const folder = join(CACHE, packages.join('+').replaceAll('/', '-'));
  if (existsSync(join(folder, 'package-lock.json'))) return folder;
  console.error(`Installing ${packages.join(', ')} in ${CACHE}…`);
  mkdirSync(folder, { recursive: true });
  const flags = ['--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync('npm', ['install', ...flags, ...packages], { env: runtime?.env });
  return folder;
}

export interface BrowserPeer {
  readonly packages: readonly string[];
  /** A module, whose exports the page gets as the global `peer`. */
  readonly entry: string;
}

/** Serves an empty page with a peer's library on it, for as long as the benchmark runs. */
export async function servePeer({ packages, entry }: BrowserPeer): Promise<string> {
  const root = installPeer(packages);
  writeFileSync(join(root, 'entry.js'), entry);
  await build({
    root,
    configFile: false,
    logLevel: 'error',
    define: { global: 'globalThis' },
    build: {
      lib: { entry: 'entry.js', name: 'peer', formats: ['iife'], fileName: () => 'peer.js' },
    },
  });
  const script = readFileSync(join(root, 'dist', 'peer.js'));

  const server = createServer(({ url }, response) => {
    const isScript = url === '/peer.js';
    response.setHeader('content-type', `text/${isScript ? 'javascript' : 'html'}; charset=utf-8`);
    response.end(isScript ? script : '<!doctype html><script src="/peer.js"></script><body>');
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
