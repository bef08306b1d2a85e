import { expect, test } from 'vitest';
import { assess } from './concerns';

const now = '2027-04-10T12:00:00.000Z';
const healthy = { version: '1', free: 5000, persistent: true, commands: 0, drafts: 0, files: 0 };

function device(id, report = {}, rest = {}) {
  const usual = { seenAt: now, clockError: 900, isSignedIn: true };
  return { id, ...usual, report: { ...healthy, ...report }, ...rest };
}

test('devices whose work is at risk come first, and retired ones last', () => {
  const devices = [
    device('retired', { free: 1 }, { isSignedIn: false }),
    device('busy', { commands: 4 }),
    device('sloppy', { persistent: false, version: '0' }, { clockError: -3_600_000 }),
    device('revoked', { drafts: 1 }, { isSignedIn: false }),
    device('lost', { files: 2, free: 50 }, { seenAt: '2027-04-01T12:00:00.000Z' }),
  ];
  const assessed = assess(devices, { now, version: '1' });
  expect(assessed.map(({ id, concerns }) => [id, ...concerns.map(({ label }) => label)])).toEqual([
    ['lost', 'Work is overdue', 'Low on space', 'Long silent'],
    ['revoked', 'Work is stranded'],
    ['sloppy', 'Risk of a wipe', 'Wrong clock', 'Other version'],
    ['busy'],
    ['retired'],
  ]);
});
