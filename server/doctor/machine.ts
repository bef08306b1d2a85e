import { existsSync } from 'node:fs';
import { statfs } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { closest } from 'fastest-levenshtein';
import type { Connection } from '../store/database';
import { databaseTime, lastChangeTime } from '../store/vitals';
import { fault, ok, warning, type Finding, type Findings, type Settings } from './finding';

const MEGABYTE = 1_000_000;
const MIN_MEGABYTES = 100;
const ENOUGH_MEGABYTES = 2_000;

const CLOCK_TOLERANCE_SECONDS = 10;
const SET_CLOCK = 'Keep every machine’s clock with NTP. Schedules and expiry go by it.';

export function checkSettings({ reach }: Settings, variables: readonly string[]): Findings {
  const given = Object.keys(process.env).filter((name) => name.startsWith('DOCKET_'));
  const findings = [
    ...given
      .filter((name) => !variables.includes(name))
      .map((name) =>
        warning(
          `${name} is not a setting.`,
          `Remove it. The nearest is ${closest(name, variables)}.`,
        ),
      ),
    ...(reach?.allowFolders ?? [])
      .filter((folder) => !existsSync(folder))
      .map((folder) =>
        warning(`${resolve(folder)} is not there.`, 'Create it, or correct DOCKET_ALLOW_FOLDERS.'),
      ),
  ];
  return findings.length > 0 ? findings : [ok('All are understood.')];
}

/** Imports wait in the temporary folder. */
export async function* checkDisk({ data, backupFolder }: Settings): AsyncIterable<Finding> {
  const folders = [data, backupFolder ?? data, tmpdir()].map((folder) => resolve(folder));
  for (const folder of new Set(folders.filter(existsSync))) {
    const { bavail, bsize } = await statfs(folder);
    const megabytes = Math.floor((bavail * bsize) / MEGABYTE);
    const text = `${folder} has ${megabytes.toLocaleString('en')} MB free.`;
    const finding = megabytes < MIN_MEGABYTES ? fault : warning;
    yield megabytes < ENOUGH_MEGABYTES
      ? finding(text, 'Make room. Nothing can be saved on a full disk.')
      : ok(text);
  }
}

export async function* checkClock(sql: Connection): AsyncIterable<Finding> {
  const changed = await lastChangeTime(sql);
  const apart = Math.round(Math.abs((await databaseTime(sql)) - Date.now()) / 1000);
  if (apart > CLOCK_TOLERANCE_SECONDS) {
    yield warning(`It is ${apart} seconds away from the database’s.`, SET_CLOCK);
  } else if (changed && Date.parse(changed) > Date.now() + CLOCK_TOLERANCE_SECONDS * 1000) {
    yield warning(`It has not yet reached the time of the last change, ${changed}.`, SET_CLOCK);
  } else yield ok(`It says ${new Date().toISOString()}, which fits the database.`);
}
