import { idle } from '../testing/turns';
import { messageIn } from '../testing/wire';

/** Moves a few messages, on some of the wires. */
export function trickle({ dice, world }) {
  for (const device of world.devices) {
    if (device.isReachable && dice.chance(0.4)) device.replica.retryNow();
  }
  for (const wire of world.network.wires) {
    for (let left = dice.below(4); left > 0 && wire.up.length > 0; left -= 1) wire.deliverUp();
    for (let left = dice.below(4); left > 0 && wire.down.length > 0; left -= 1) wire.deliverDown();
  }
}

function drop(run) {
  run.dice.pick(run.world.network.wires)?.[run.dice.pick(['cut', 'abandon'])]();
}

function duplicate(run) {
  for (const wire of run.world.network.wires) {
    const commands = wire.up.filter(({ bytes }) => bytes && messageIn(bytes)?.kind === 'command');
    wire.up.push(...commands);
    run.count('duplicates', commands.length);
  }
}

function partition({ dice, world }) {
  const device = dice.pick(world.devices);
  if (device.isReachable) device.goOffline();
  else device.isReachable = true;
}

function slowDown({ dice, world }) {
  const wire = dice.pick(world.network.wires);
  if (wire) wire.isSlow = true;
}

async function restartDevice(run) {
  await run.dice.pick(run.world.devices).restart();
  run.count('restarts');
}

/** Where there are two tabs, the lead passes. */
async function openOrCloseTab({ dice, world }) {
  const device = dice.pick(world.devices);
  if (device.tabs.length === 1) await device.openTab();
  else if (dice.chance(0.5)) device.tab.kill();
  else await device.tab.replica.close();
}

async function expireOrSignIn({ dice, world }) {
  const device = dice.pick(world.devices);
  if (device.replica.connection === 'signedOut') await device.signIn();
  else world.server.expire(device.token);
}

/** Half of the time the server has just committed, and none of its answers has arrived. */
async function restartServer(run) {
  if (run.dice.chance(0.5)) await run.world.deliverUp();
  await idle();
  await run.world.restartServer();
  run.count('restarts');
}

function passTime({ dice, world }) {
  world.server.now += dice.below(3_600_000);
  world.server.hub.heartbeat();
}

export const MISHAPS = [
  [3, drop],
  [6, duplicate],
  [4, partition],
  [1, slowDown],
  [1, restartDevice],
  [3, openOrCloseTab],
  [1, expireOrSignIn],
  [1, restartServer],
  [1, passTime],
];
