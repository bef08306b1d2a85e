// Installs the programs that the tests need and npm does not bring.

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { LAUNCH_OPTIONS } from './browser/testing/chromium';

const mayUseApt = process.getuid?.() === 0 && existsSync('/etc/debian_version');

function run(command, ...parameters) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  execFileSync(command, parameters, { stdio: 'inherit', env });
}

if (!LAUNCH_OPTIONS.executablePath && mayUseApt) {
  run('apt-get', 'update', '-qq');
  run('apt-get', 'install', '-y', '-qq', 'chromium');
} else if (!LAUNCH_OPTIONS.executablePath) {
  run('npx', 'playwright', 'install', 'chromium');
}
