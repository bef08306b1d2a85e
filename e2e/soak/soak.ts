import { setTimeout as pause } from 'node:timers/promises';
import { openDisk } from '../../server/store/testing/disk';
import { Dice } from '../sync/simulation/dice';
import { openBank } from './bank';
import { checkCopies } from './checker/copies';
import { copyOn, heardIn, storedOn } from './evidence';
import { Ledger } from './ledger';
import { LightDevice } from './light-device';
import { ReplicaDevice } from './replica-device';
import { Servers } from './servers';
import { setUp } from './set-up';
import { workShift } from './workload';

const POLL_MILLISECONDS = 50;

/** How long the outboxes, the queue and the copies each get to come to rest. */
const FINISHING_MILLISECONDS = 120_000;

class Soak {
  ledger = new Ledger();
  devices = [];
  /** What went wrong in a way that needs no checker. */
  faults = [];
  kills = 0;
  restarts = 0;
  #isStopped = false;

  constructor(
    readonly options,
    readonly listener,
  ) {
    this.deadline = performance.now() + options.minutes * 60_000;
    this.dice = new Dice(options.seed);
    this.servers = new Servers(options, this.dice);
  }

  async run() {
    this.bank = await openBank(this.dice);
    await this.servers.open(this.bank.host);
    const url = `http://127.0.0.1:${await this.servers.anyPort()}`;
    const office = await setUp(url, `http://${this.bank.host}`, this.options.devices);
    for (const signIn of office.signIns) await this.#addDevice(signIn);
    await this.#until(() => this.devices.every(({ isLevel }) => isLevel));

    const began = performance.now();
    const shifts = this.devices.map((device) => workShift(this.#shiftFor(device, office), device));
    await Promise.all([this.#wreck(), ...shifts]);
    if (this.#isLate) this.faults.push('The time was up before all the work was done.');
    await this.#finish('a verdict', () => this.devices.every((it) => it.unanswered === 0));
    const seconds = (performance.now() - began) / 1000;

    const { ledger, kills, restarts } = this;
    const evidence = {
      ...(await this.#outcome()),
      opening: office.opening,
      saved: ledger.saved,
      sent: [...ledger.sent.values()],
      heard: heardIn(ledger),
      calls: this.bank.calls,
    };
    const faults = [...this.faults, ...this.servers.faults];
    return { evidence, faults, counts: { ...ledger.counts, kills, restarts, seconds } };
  }

  async close() {
    this.#isStopped = true;
    for (const device of this.devices) await device.close();
    this.disk?.close();
    await this.servers.close();
    this.bank?.close();
  }

  get #isLate() {
    return this.#isStopped || this.listener.signal?.aborted || performance.now() > this.deadline;
  }

  async #addDevice({ user, token }) {
    const name = `device${this.devices.length}`;
    const sender = { device: name, username: user.username };
    const WebSocket = this.ledger.socketClassFor(this.servers, sender);
    const report = (fault) => this.faults.push(`${name}: ${fault.stack ?? fault}`);
    const Device = this.devices.length < this.options.replicas ? ReplicaDevice : LightDevice;
    const device = new Device({ name, user, token, report, WebSocket, origin: 'ws://127.0.0.1' });
    this.devices.push(device);
    await device.goOffline();
    await device.goOnline();
  }

  #shiftFor({ kit }, { usernames, opening }) {
    const { ledger, options } = this;
    let ids = 0;
    return {
      ...{ ledger, usernames },
      dice: new Dice(this.dice.below(2 ** 31)),
      accounts: opening.filter(({ type }) => type === 'account').map(({ id }) => id),
      newId: () => `${kit.name}-d${(ids += 1)}`,
      until: (condition) => this.#until(condition),
      isOver: () => this.#isLate || ledger.saved.length >= options.commands,
      // Devices stay within reach of the kills, so that each kill meets work under way.
      hasRoom: () => !this.#isLate && ledger.saved.length < this.#dueAt(this.kills + 3),
    };
  }

  /** How many commands come before a kill. */
  #dueAt(kill) {
    const { commands, kills } = this.options;
    return Math.min(commands, (commands * kill) / (kills + 1));
  }

  async #wreck() {
    const { options, ledger, servers } = this;
    const restarts = options.database === 'postgres' ? options.restarts : 0;
    while (this.kills < options.kills) {
      await this.#until(() => ledger.heard.size >= this.#dueAt(this.kills + 1));
      if (this.#isLate) return;
      await servers.killAndReplace();
      this.kills += 1;
      this.listener.onKill?.({ kills: this.kills, answered: ledger.heard.size });
      if (this.restarts >= Math.floor((this.kills * (restarts + 1)) / (options.kills + 1))) {
        continue;
      }
      await this.#until(() => ledger.heard.size >= this.#dueAt(this.kills + 0.5));
      await servers.restartDatabase();
      this.restarts += 1;
    }
  }

  /** Nothing prods the devices here: they must come level by what the servers send unasked. */
  async #outcome() {
    const disk = (this.disk = openDisk(this.servers));
    const unfinished = "SELECT id FROM runs WHERE state IN ('pending', 'sent') LIMIT 1";
    await this.#finish('the queue', () => disk.rows(unfinished).length === 0);
    const stored = storedOn(disk);
    const read = () => ({ stored, copies: this.devices.map(copyOn) });
    await this.#finish('a device’s copy', () => checkCopies(read()).length === 0);
    return read();
  }

  #until(condition) {
    return poll(() => this.#isLate || condition());
  }

  /** What does not finish is still checked, since the checker can say what is missing. */
  async #finish(what, condition) {
    const deadline = performance.now() + FINISHING_MILLISECONDS;
    await poll(() => condition() || performance.now() > deadline);
    if (!condition()) this.faults.push(`The wait for ${what} had no end.`);
  }
}

async function poll(condition) {
  while (!condition()) await pause(POLL_MILLISECONDS);
}

/**
 * Resolves with the `evidence` for the checker, the `faults` seen on the way, and `counts`. Once the
 * time is up, or the listener's `signal` aborts, it starts nothing new and lets the rest finish.
 */
export async function soak(options, listener = {}) {
  const running = new Soak(options, listener);
  try {
    return await running.run();
  } finally {
    await running.close();
  }
}
