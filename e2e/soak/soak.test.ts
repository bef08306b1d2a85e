import { beforeAll, expect, test } from 'vitest';
import { isOnPostgres } from '../../server/store/testing/chosen';
import { check } from './checker/check';
import { figuresOf } from './figures';
import { soak } from './soak';

const SIZES = { devices: 12, replicas: 2, commands: 1_000, kills: 3, restarts: 1 };

/** Only a guard against hangs. */
const MINUTES = 10;

let result;

beforeAll(
  async () => {
    const database = isOnPostgres ? 'postgres' : 'sqlite';
    const options = { ...SIZES, database, seed: 1, build: process.env.BENCH_BUILD ?? 'dist' };
    result = await soak({ ...options, minutes: MINUTES });
  },
  2 * MINUTES * 60_000,
);

test('G1 G2 G3 G4 G7 G10: a small soak breaks no guarantee', () => {
  expect([...result.faults, ...check(result.evidence)]).toEqual([]);
});

test('it did all that it was asked to, and met trouble', () => {
  const figures = figuresOf(result);
  expect(figures).toMatchObject({ 'Servers killed': 3, 'Database restarts': isOnPostgres ? 1 : 0 });
  expect(figures.Commands).toBeGreaterThanOrEqual(SIZES.commands);
  expect(figures['Sent again']).toBeGreaterThan(0);
  expect(result.counts.removals).toBeGreaterThan(0);
  const codes = result.evidence.heard.map(({ problem }) => problem?.code);
  expect(codes).toEqual(expect.arrayContaining(['vetoed', 'not_found']));
});

const ofType = ({ documents }, wanted) => documents.filter(({ type }) => type === wanted);

function remove(list, item) {
  list.splice(list.indexOf(item), 1);
}

/** The stored verdicts of the commands that have these properties, and ended with this code. */
function verdictsOf({ sent, stored }, properties, code) {
  const isWanted = (command) =>
    Object.entries(properties).every(([key, it]) => command[key] === it);
  const ids = new Set(sent.filter(isWanted).map(({ id }) => id));
  return stored.verdicts.filter(
    ({ command, problem }) => ids.has(command) && problem?.code === code,
  );
}

/** On the server and on the device alike, so that only the model can know better. */
function rewrite({ heard }, verdict, change) {
  for (const it of [verdict, ...heard.filter(({ command }) => command === verdict.command)]) {
    Object.assign(it, change);
  }
}

/** Each with what the checker must then say. */
const FAULTS = {
  'saved work that never arrives': [/^G1: .* never answered/, ({ saved }) => saved.push('lost')],
  'a refusal that is in no inbox': [/^G1: the inbox/, ({ stored }) => stored.inbox.pop()],
  'an acknowledged command that is lost': [/^G3/, ({ stored }) => stored.verdicts.pop()],
  'a command that is committed twice': [
    /^G2: .* 2 times/,
    ({ stored: { verdicts } }) => verdicts.push(verdicts[0]),
  ],
  'a command that nobody made': [/^G2: .* no device made it/, ({ saved }) => saved.pop()],
  'a resend that gets another verdict': [
    /^G2: .* two verdicts/,
    ({ heard }) => heard.push({ ...heard[0], messages: [{ message: 'Again' }] }),
  ],
  'an effect that is doubled': [
    /^G4: the store has/,
    ({ stored }) => (ofType(stored, 'job')[0].fields.count += 1),
  ],
  'half of a transfer': [
    /^G4: the accounts began/,
    ({ stored }) => (ofType(stored, 'account')[0].fields.balance -= 1),
  ],
  'a transfer that read a stale balance': [
    /^G4: the store has/,
    ({ stored }) => (ofType(stored, 'transfer')[0].fields.found += 1),
  ],
  'a number that is given twice': [
    /^G4: the store has/,
    ({ stored }) => {
      const [first, second] = ofType(stored, 'transfer');
      second.fields.number = first.fields.number;
    },
  ],
  'an action that read a stale count': [
    /^G4: .*tally.* gave/,
    (evidence) => {
      const [verdict] = verdictsOf(evidence, { action: 'tally' });
      rewrite(evidence, verdict, { messages: [{ message: '0' }] });
    },
  ],
  'two bookings that overlap': [
    /^G4: .*booking.* not \["vetoed"/,
    (evidence) => {
      const [verdict] = verdictsOf(evidence, { type: 'booking' }, 'vetoed');
      rewrite(evidence, verdict, { state: 'applied', problem: undefined });
    },
  ],
  'work that is accepted from someone who has lost the job': [
    /^G4: .*job.* not \["not_found"/,
    (evidence) => {
      const [verdict] = verdictsOf(evidence, { type: 'job' }, 'not_found');
      rewrite(evidence, verdict, { state: 'applied', problem: undefined });
    },
  ],
  'commands that change places': [/^G4: .* overtook/, ({ stored }) => stored.verdicts.reverse()],
  'a trigger that never ran': [
    /^G10: triggers wrote .*: nothing/,
    ({ stored }) => remove(stored.documents, ofType(stored, 'record')[0]),
  ],
  'a trigger that ran twice': [
    /^G10: triggers wrote .*: 2/,
    ({ stored }) => stored.documents.push({ ...ofType(stored, 'record')[0], id: 'again' }),
  ],
  'an event that is handled twice': [
    /^G4: the store has/,
    ({ stored }) => (ofType(stored, 'job')[0].fields.stamps += 1),
  ],
  'a run that is stuck': [/^G10: a run/, ({ stored }) => (stored.runs[0].state = 'sent')],
  'calls that were never made': [/^G10: the bank never/, ({ calls }) => calls.splice(0)],
  'a call that is repeated under another key': [
    /^G2: the bank had/,
    ({ calls }) => calls.push({ ...calls.find(({ kind }) => kind === 'report'), key: 'other' }),
  ],
  'a device that lacks a document': [/^G7: .*: nothing/, ({ copies }) => copies[0].documents.pop()],
  'a device that is a version behind': [
    /^G7: device0 has/,
    ({ copies }) => (copies[0].documents[0].version -= 1),
  ],
  'a device that keeps what is not its user’s': [
    /^G7: .* where nothing is due/,
    ({ copies }) => copies[0].documents.push(ofType(copies[1], 'account')[0]),
  ],
  'a device that has a hidden field': [
    /^G7: .*"paid".*, where (?!.*"paid")/,
    ({ stored, copies: [copy] }) => {
      const job = ofType(stored, 'job').find(({ fields }) => fields.lead !== copy.username);
      Object.assign(job, { status: 'open', fields: { ...job.fields, worker: copy.username } });
      copy.documents.push(job);
    },
  ],
  'a device whose inbox is wrong': [/^G7: the inbox/, ({ copies }) => copies[0].inbox.push('odd')],
};

test.each(Object.keys(FAULTS))('the checker notices %s', (fault) => {
  const [complaint, plant] = FAULTS[fault];
  const evidence = structuredClone(result.evidence);
  plant(evidence);
  expect(check(evidence)).toContainEqual(expect.stringMatching(complaint));
});
