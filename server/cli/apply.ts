import { readFile } from 'node:fs/promises';
import type { Limits } from '#shared/model/limits';
import { Refusal } from '#shared/model/problem';
import type { User } from '#shared/model/user';
import { planPublish } from '../commit/publish';
import { closeCore } from '../core';
import { openDataFolder } from '../data-folder';
import { storage } from './options';
import type { DraftPolicy } from '../draft/stored';

/** Whom history names. No user can have this username, since it has a space. */
const OPERATOR: User = {
  username: 'command line',
  displayName: 'Command line',
  email: null,
  groups: [],
  admin: true,
  active: true,
};

export async function apply(
  path: string,
  folder: string,
  limits: Partial<Limits>,
  policy: DraftPolicy,
): Promise<void> {
  const file = await readJson(path);
  const core = await openDataFolder(folder, { limits, ...storage() });
  try {
    const publishing = planPublish(core, file, OPERATOR, policy);
    const { version, warnings = [] } = await core.committer.write(publishing);
    console.log(`Published ${path} as version ${version}.`);
    for (const warning of warnings) console.warn(warning);
  } finally {
    await closeCore(core);
  }
}

async function readJson(path: string): Promise<unknown> {
  const bytes = await readFile(path);
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw new Refusal('invalid', `${path} is not JSON in UTF-8. ${(error as Error).message}`);
  }
}
