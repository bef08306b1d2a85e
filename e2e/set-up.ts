// Installs the programs that the tests need and npm does not bring.

import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findMariadb } from '../server/connections/testing/mariadb';
import { findMinio, MINIO_HOME } from '../server/files/testing/minio';
import { findPostgres } from '../server/store/testing/postgres';
import { LAUNCH_OPTIONS } from './browser/testing/chromium';

const mayUseApt = process.getuid?.() === 0 && existsSync('/etc/debian_version');

function run(command, ...parameters) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  execFileSync(command, parameters, { stdio: 'inherit', env });
}

const isOnPath = (command) => spawnSync(command, ['--version']).status === 0;

const missing = Object.entries({
  chromium: LAUNCH_OPTIONS.executablePath,
  curl: isOnPath('curl'),
  jq: isOnPath('jq'),
  postgresql: findPostgres(),
  'mariadb-server': findMariadb(),
}).flatMap(([name, found]) => (found ? [] : name));

if (missing.length > 0 && mayUseApt) {
  run('apt-get', 'update', '-qq');
  run('apt-get', 'install', '-y', '-qq', ...missing);
} else {
  if (missing.includes('chromium')) run('npx', 'playwright', 'install', 'chromium');
  const others = missing.filter((name) => name !== 'chromium');
  if (others.length > 0) console.warn(`Some tests will fail without ${others.join(' and ')}.`);
}

// Debian has no S3-compatible server, and conda-forge has.
if (!findMinio()) {
  const wanted = ['-y', '-q', '-p', MINIO_HOME, '-c', 'conda-forge', 'minio-server'];
  const { status } = spawnSync('micromamba', ['create', ...wanted], { stdio: 'inherit' });
  if (status !== 0) console.warn('Some tests will fail without minio, or micromamba to fetch it.');
}
