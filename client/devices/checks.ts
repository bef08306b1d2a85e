import { formatSize } from '../field/evidence/wording';
import { plural } from '../language/language';
import { filesWanted } from '../replica/files/stock';
import type { Mirror } from '../replica/mirror';
import type { Replica } from '../replica/replica';
import { ENOUGH_SPACE, MEGABYTE, readFacts } from './facts';
import { NOT_SECURE } from './not-secure';

/** One thing that work without a connection depends on. */
export interface Check {
  readonly name: 'secure' | 'app' | 'data' | 'files' | 'persistent' | 'space';
  readonly isMet: boolean;
  readonly text: string;
}

function check(name: Check['name'], isMet: boolean, met: string, unmet: string): Check {
  return { name, isMet, text: isMet ? met : unmet };
}

/** A worker becomes active only once it has every file of its build. */
async function isAppKept(): Promise<boolean> {
  const registration = await navigator.serviceWorker?.getRegistration();
  if (!registration?.active) return false;
  return (await caches.match('/index.html', { ignoreSearch: true })) !== undefined;
}

async function countMissingFiles(mirror: Mirror): Promise<number> {
  const held = new Set(await mirror.database.copies.toCollection().primaryKeys());
  return [...filesWanted(mirror).keys()].filter((hash) => !held.has(hash)).length;
}

export async function runChecks({ mirror, isFull }: Replica['device']): Promise<Check[]> {
  if (!isSecureContext) return [{ name: 'secure', isMet: false, text: NOT_SECURE }];
  const [isKept, missing, facts] = await Promise.all([
    isAppKept(),
    countMissingFiles(mirror),
    readFacts(),
  ]);
  const { isFilled } = mirror.progress;
  const { persistent } = facts;
  const free = isFull ? 0 : (facts.free ?? 0);
  const space = formatSize(free * MEGABYTE);
  return [
    { name: 'secure', isMet: true, text: 'The page is secure.' },
    check('app', isKept, 'The app is on this device.', 'The app is not on this device yet.'),
    check('data', isFilled, 'Your documents are here.', 'Your documents are not all here yet.'),
    check(
      'files',
      isFilled && missing === 0,
      'The files of your own jobs are here.',
      isFilled
        ? plural(
            missing,
            '# file of your own jobs must still come.',
            '# files of your own jobs must still come.',
          )
        : 'The files of your own jobs must still come.',
    ),
    check(
      'persistent',
      persistent,
      'The browser has promised to keep all this.',
      'The browser may wipe all this when space runs short. Adding Docket to the home screen usually makes it promise not to.',
    ),
    check(
      'space',
      free >= ENOUGH_SPACE,
      `The browser offers ${space} of space.`,
      `Only ${space} of space is left. Make room.`,
    ),
  ];
}
