import { isDeepStrictEqual } from 'node:util';
import { retryReplays } from '../../../server/replay/offers';
import { idle, turns } from '../testing/turns';
import { appFile, USERS } from './app';
import { checkCaughtUp, checkNothingLost } from './check-devices';
import { Dice } from './dice';
import { FIELD_STEPS } from './field-workers';
import { MISHAPS, trickle } from './mishaps';
import { OFFICE_STEPS, seedDocuments } from './office';
import { Run } from './run';

async function takeSteps(run, steps, count) {
  for (let step = 0; step < count; step += 1) {
    run.world.server.now += 1_000;
    await run.dice.weighted(steps)(run);
    trickle(run);
    await turns(run.dice.below(30));
  }
}

async function calm({ world }) {
  for (const device of world.devices) device.isReachable = true;
  world.server.hub.heartbeat();
  await world.settle();
  for (const device of world.devices) {
    if (device.replica.connection === 'signedOut') await device.signIn();
  }
  await world.settle();
  await retryReplays(world.server.core);
  await world.settle();
}

/** The devices come back one by one, in any order, with all that can go wrong in between. */
async function comeBack(run, steps) {
  const away = [...run.world.devices];
  while (away.length > 0) {
    const [device] = away.splice(run.dice.below(away.length), 1);
    device.isReachable = true;
    await takeSteps(run, steps, 6);
    await run.world.settle();
    run.count('waited', run.world.server.rows('SELECT id FROM replays').length);
  }
  await calm(run);
}

/** What people would notice. The queue's changes come later than they did, and comments may swap. */
function picture({ world: { server } }) {
  const all = server.documents("type <> 'record'");
  const documents = all.map(({ id, status, statusAt, fields, comments = [] }) => ({
    ...{ id, status, statusAt, fields, comments: comments.map(({ text }) => text).sort() },
    history: server
      .history(id)
      .filter(({ device }) => device)
      .map(({ user, at, changes }) => ({ user, at, changes })),
  }));
  return {
    documents,
    inbox: server
      .inbox()
      .map(({ id }) => id)
      .sort(),
  };
}

async function loseAndRestore(run, steps) {
  const { world } = run;
  await world.start(appFile(run.revisions), USERS);
  await seedDocuments(run);
  for (const username of ['ann', ...Object.keys(USERS)]) await world.addDevice(username);
  await takeSteps(run, steps, 30);
  await idle();
  const receipts = () => world.server.rows('SELECT id FROM receipts').length;
  const restore = await world.backUp();
  const backedUp = receipts();
  await takeSteps(run, steps, 100);
  await calm(run);
  run.count('lost', receipts() - backedUp);
  return async () => {
    for (const device of world.devices) device.goOffline();
    await restore();
  };
}

/** Only devices work between the backup and the restore, so all must come back as it was. Twice. */
async function playExactly(run) {
  const restore = await loseAndRestore(run, [...FIELD_STEPS, ...MISHAPS]);
  const before = picture(run);
  for (let time = 0; time < 2; time += 1) {
    await restore();
    await comeBack(run, MISHAPS);
    const after = picture(run);
    const both = JSON.stringify(
      [before, after].map((it, side) => beyond(it, [after, before][side])),
    );
    run.demand('G11', isDeepStrictEqual(before, after), `the restore changed ${both}`);
    for (const device of run.world.devices) await checkCaughtUp(run, device);
  }
}

function beyond(one, other) {
  const lacks = (list, item) => !list.some((it) => isDeepStrictEqual(it, item));
  return ['documents', 'inbox'].flatMap((key) => one[key].filter((it) => lacks(other[key], it)));
}

/** What the office did is lost for good, and everyone works on while devices come back. */
async function playInTrouble(run) {
  const { world } = run;
  const steps = [...FIELD_STEPS, ...OFFICE_STEPS, ...MISHAPS];
  const restore = await loseAndRestore(run, steps);
  await restore();
  await comeBack(run, steps);
  await checkNothingLost(run);

  for (const { replica } of world.devices) {
    run.demand('G11', replica.connection === 'online', `a device is ${replica.connection}`);
    run.demand('G11', replica.outbox.length === 0, 'a device has commands without a verdict');
  }
  const twice = world.server.rows(`SELECT command FROM history WHERE command IS NOT NULL
    GROUP BY command, document HAVING COUNT(*) > 1`);
  run.demand('G2', twice.length === 0, `${twice.map((it) => it.command)} took effect twice`);
  const numbers = world.server.documents("type = 'job'").map(({ fields }) => fields.number);
  run.demand('G11', new Set(numbers).size === numbers.length, `jobs have the numbers ${numbers}`);
}

export async function simulateRestore(seed, { isExact }) {
  const run = new Run(new Dice(seed));
  const play = isExact ? playExactly : playInTrouble;
  await play(run).catch((error) => run.demand('Error', false, error.stack));
  await run.world.close();
  return { violations: run.violations, counts: run.counts };
}
