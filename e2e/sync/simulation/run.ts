import { isOnPostgres } from '../../../server/store/testing/chosen';
import { idle, turns } from '../testing/turns';
import { World } from '../testing/world';
import { appFile, USERS } from './app';
import { watchCommits } from './check-commits';
import { checkCaughtUp, checkNothingLost, checkPredictedOnce } from './check-devices';
import { checkQueue } from './check-queue';
import { watchWire } from './check-wire';
import { Diary } from './diary';
import { Dice } from './dice';
import { FIELD_STEPS } from './field-workers';
import { Log } from './log';
import { Marks } from './marks';
import { MISHAPS, trickle } from './mishaps';
import { OFFICE_STEPS, seedDocuments } from './office';
import { QUEUE_STEPS, resumeAll } from './queue';

const STEPS = [...FIELD_STEPS, ...OFFICE_STEPS, ...QUEUE_STEPS, ...MISHAPS];
const STEPS_IN_ROUND = 80;
const STEPS_BETWEEN_AUDITS = 20;
const YEAR = 365 * 86_400_000;

/** One seed's run: rounds of random steps, each followed by a calm in which all devices catch up. */
export class Run {
  world = new World(isOnPostgres ? 2 : 1);
  marks = new Marks();
  diary = new Diary();
  revisions = {};
  /** How often each thing has happened, to show that the run did real work. */
  counts = {};
  /** Each starts with the number of the guarantee that was broken. */
  violations = [];
  log = new Log(this);
  #step = 0;
  #ids = 0;

  constructor(readonly dice) {}

  demand(guarantee, holds, message) {
    if (!holds) this.violations.push(`${guarantee}: ${message} (step ${this.#step})`);
  }

  count(name, more = 1) {
    this.counts[name] = (this.counts[name] ?? 0) + more;
  }

  newId() {
    return `d${(this.#ids += 1)}`;
  }

  /** Lets the server finish first, so that the oracle knows which commits come under the change. */
  async reconfigure(change) {
    await idle();
    await change();
    this.count('reconfigurations');
  }

  async play(rounds) {
    watchWire(this);
    watchCommits(this);
    this.world.on('change', (tab) => checkPredictedOnce(this, tab));
    await this.world.start(appFile(this.revisions), USERS);
    await seedDocuments(this);
    for (const username of ['ann', ...Object.keys(USERS)]) {
      await this.world.addDevice(username, { clockError: this.dice.pick([0, 5, -5]) * YEAR });
    }
    for (let round = 0; round < rounds && this.violations.length === 0; round += 1) {
      for (let step = 0; step < STEPS_IN_ROUND; step += 1) await this.#takeStep();
      await this.#calm();
    }
  }

  async #takeStep() {
    this.#step += 1;
    this.world.server.now += 1_000;
    await this.dice.weighted(STEPS)(this);
    trickle(this);
    await turns(this.dice.below(30));
    if (this.#step % STEPS_BETWEEN_AUDITS === 0) await checkNothingLost(this);
  }

  async #calm() {
    const { world } = this;
    for (const device of world.devices) device.isReachable = true;
    await resumeAll(this);
    world.server.hub.heartbeat();
    await world.settle();
    for (const device of world.devices) {
      if (device.replica.connection === 'signedOut') await device.signIn();
    }
    await world.settle();
    await checkNothingLost(this);
    checkQueue(this);
    for (const device of world.devices) await checkCaughtUp(this, device);
  }
}

export async function simulate(seed, rounds = 4) {
  const run = new Run(new Dice(seed));
  // What was broken before an error is often its cause, so the error joins the list.
  await run.play(rounds).catch((error) => run.demand('Error', false, error.stack ?? error));
  await run.world.close();
  return { violations: run.violations, counts: run.counts };
}
