import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { backUp } from '../../../server/backup/installation';
import { restoreBackup } from '../../../server/backup/restore';
import { chosenDatabase } from '../../../server/store/testing/chosen';
import { Device } from './device';
import { Network } from './network';
import { KEY, Server } from './server';
import { idle } from './turns';
import { frameIn } from './wire';

/** Far more than any exchange takes, so that an endless one fails instead of hanging. */
const MAX_ROUNDS = 300;

/**
 * A real server and real devices, with the network between them in the test's hands. Emits `change`
 * with a tab whenever its screens would be drawn again.
 */
export class World extends EventEmitter {
  /** What either side has reported. `settle` throws the first. */
  errors = [];
  devices = [];
  #installation = { data: mkdtempSync(join(tmpdir(), 'docket-sync-')) };
  #database;

  /** Only PostgreSQL can have more than one node. Connections then go to each in turn. */
  constructor(nodeCount = 1) {
    super();
    this.server = new Server(this.#installation, (error) => this.errors.push(error), nodeCount);
    this.network = new Network(this.server);
  }

  /** `users` gives each username's groups. There is an `admin` too. */
  async start(app, users) {
    this.#database = await chosenDatabase();
    this.#installation.databaseUrl = this.#database.url;
    // No back-off ever ends by itself: a device reconnects when the test calls `retryNow`.
    vi.useFakeTimers({ toFake: ['setTimeout', 'setInterval', 'clearInterval', 'performance'] });
    await this.server.start();
    await this.server.setUser('admin', { admin: true });
    for (const [name, groups] of Object.entries(users)) await this.server.setUser(name, { groups });
    await this.server.publish(app);
    return this;
  }

  /** It has synced by the time that this resolves. */
  async addDevice(username, settings = {}) {
    const device = Object.assign(new Device(this, username), settings);
    this.devices.push(device);
    await device.openTab();
    await this.settle();
    return device;
  }

  /** Lets every device that can connect do so, and delivers until nothing more happens. */
  async settle() {
    for (let round = 0; round < MAX_ROUNDS; round += 1) {
      await idle();
      if (this.errors.length > 0) throw this.errors[0];
      const reachable = this.devices.filter((device) => device.isReachable);
      for (const tab of reachable.flatMap((device) => device.tabs)) tab.replica.retryNow();
      if (this.network.isEmpty) return;
      this.network.deliverAll();
    }
    throw new Error('The devices and the server never fall silent.');
  }

  /** The server gets all that devices have sent, and its answers stay on the wire. */
  async deliverUp() {
    await idle();
    for (const wire of this.network.wires) while (wire.up.length > 0) wire.deliverUp();
    await idle();
  }

  /** A list that grows with each frame that is sent to the device from now on. */
  listenTo(device) {
    const frames = [];
    this.network.on(
      'down',
      (bytes, wire) => wire.device === device && frames.push(frameIn(bytes) ?? {}),
    );
    return frames;
  }

  async restartServer() {
    for (const wire of this.network.wires) wire.cut();
    await this.server.stop();
    await this.server.start();
  }

  /** Resolves with a function that stops the server, restores it to now and starts it again. */
  async backUp() {
    const { server } = this;
    const installation = { ...this.#installation, key: KEY, now: () => server.now };
    const file = join(installation.data, `${randomUUID()}.tar`);
    await idle();
    await backUp(installation, file, server.now);
    return async () => {
      for (const wire of this.network.wires) wire.cut();
      await server.stop();
      server.now += 1_000;
      await restoreBackup(file, installation, { replace: true });
      await server.start();
    };
  }

  async close() {
    for (const device of this.devices) device.kill();
    await this.server.stop();
    vi.useRealTimers();
    await this.#database.drop();
    rmSync(this.#installation.data, { recursive: true });
  }
}

/** A world that is gone when the running test ends. */
export function startWorld(app, users) {
  const world = new World();
  onTestFinished(() => world.close());
  return world.start(app, users);
}
