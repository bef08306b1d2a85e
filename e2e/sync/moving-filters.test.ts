import { expect, test } from 'vitest';
import { FRAME_DOCUMENTS } from '../../server/sync/frame-builder';
import { Dice } from './simulation/dice';
import { heldBy, startJobs } from './testing/jobs';
import { idle } from './testing/turns';
import { frameIn } from './testing/wire';

const dayOfApril = (day) => `2027-04-${String(day).padStart(2, '0')}`;
const idsSent = (frames) => frames.flatMap(({ wholes = [] }) => wholes.map((it) => it.document.id));

function turnTo(server, day) {
  server.now = Date.parse(`${dayOfApril(day)}T12:00:00Z`);
  server.hub.heartbeat();
}

/** The device is left to store no more than so many frames before it loses its link. */
async function connectBriefly(world, device, frames) {
  device.isReachable = true;
  device.replica.retryNow();
  // One turn for the handshake, and one for the hello.
  await world.deliverUp();
  await world.deliverUp();
  const { wire } = device;
  for (let left = frames; left > 0 && wire.down.length > 0;) {
    if (frameIn(wire.down[0].bytes)) left -= 1;
    wire.deliverDown();
  }
  await idle();
  wire.cut();
}

test('G7: an offline filter on TODAY() moves on as the app’s clock passes midnight', async () => {
  const { world, server, tablet } = await startJobs((job, app) => {
    app.timezone = 'Asia/Kolkata';
    job.offline = { filter: 'due = TODAY()' };
  });
  await server.edit('x', { due: '2027-04-03' });
  await server.edit('y', { due: '2027-04-04' });
  const heldAt = async (time) => {
    server.now = Date.parse(time);
    server.hub.heartbeat();
    await world.settle();
    return heldBy(tablet);
  };

  expect(await heldAt('2027-04-03T23:59:50+05:30')).toEqual(['x']);
  expect(await heldAt('2027-04-04T00:00:02+05:30')).toEqual(['y']);
});

test('as the days pass, a device is sent only what enters or leaves its filter', async () => {
  const filter = 'due >= TODAY() AND count < DAY(TODAY())';
  const { world, server, tablet } = await startJobs((job) => (job.offline = { filter }));
  await server.edit('x', { due: dayOfApril(10) });
  await server.edit('y', { due: dayOfApril(20) });
  await server.create('job', 'z', { worker: 'ann', due: dayOfApril(20), count: 10 });
  await server.create('job', 'bobs', { worker: 'bob', due: dayOfApril(10) });
  turnTo(server, 10);
  await world.settle();
  expect(heldBy(tablet)).toEqual(['x', 'y']);

  const frames = world.listenTo(tablet);
  turnTo(server, 11);
  await world.settle();
  expect(heldBy(tablet)).toEqual(['y', 'z']);
  expect(idsSent(frames)).toEqual(['z']);
  expect(frames.flatMap(({ removed = [] }) => removed)).toEqual(['x']);
});

test('a filter that comes to select more than the limit is held to it', async () => {
  const offline = { filter: 'due <= TODAY()', limit: 1 };
  const { world, server, tablet } = await startJobs((job) => (job.offline = offline));
  for (const id of ['x', 'y']) await server.edit(id, { due: dayOfApril(20) });
  await world.settle();

  const frames = world.listenTo(tablet);
  turnTo(server, 20);
  await world.settle();
  expect(idsSent(frames)).toEqual(['y']);
});

test('a download that is finished a day later names no document outside the filter', async () => {
  const filter = 'due >= TODAY()';
  const { world, server, tablet } = await startJobs((job) => (job.offline = { filter }));
  tablet.goOffline();
  await server.setUser('ann', { groups: ['workers', 'office'] });
  const ids = Array.from({ length: FRAME_DOCUMENTS + 1 }, (_, index) => `job${index}`);
  await Promise.all(ids.map((id) => server.create('job', id, { due: dayOfApril(20) })));
  await server.create('job', 'past', { due: dayOfApril(1) });
  await connectBriefly(world, tablet, 1);
  expect(heldBy(tablet)).toHaveLength(FRAME_DOCUMENTS);

  const frames = world.listenTo(tablet);
  turnTo(server, 11);
  await world.settle();
  expect(heldBy(tablet)).toEqual(ids.sort());
  expect(frames.flatMap(({ removed = [] }) => removed)).toEqual([]);
});

test('G7: a filter that cannot be worked out selects everything, until it can', async () => {
  const filter = 'count > 100 / (DAY(TODAY()) - 20)';
  const { world, server, tablet } = await startJobs((job) => (job.offline = { filter }));
  turnTo(server, 20);
  await world.settle();
  expect(heldBy(tablet)).toEqual(['x', 'y']);

  turnTo(server, 21);
  await world.settle();
  expect(heldBy(tablet)).toEqual([]);
});

test.each([1, 2])(
  'G7: cut links and a jumping clock leave nothing wrong (seed %i)',
  async (seed) => {
    const dice = new Dice(seed);
    const filter = 'due >= TODAY()';
    const { world, server, tablet } = await startJobs((job) => (job.offline = { filter }));
    const someDay = () => 1 + dice.below(28);
    const someFields = () => ({
      worker: dice.chance(0.9) ? 'ann' : 'bob',
      due: dayOfApril(someDay()),
    });
    // Enough that one jump of the clock can take several frames.
    const ids = Array.from({ length: 2.5 * FRAME_DOCUMENTS }, (_, index) => `job${index}`);
    await Promise.all(ids.map((id) => server.create('job', id, someFields())));
    await world.settle();

    for (let trial = 0; trial < 20; trial += 1) {
      let today;
      for (let jumps = 1 + dice.below(3); jumps > 0; jumps -= 1) {
        today = dice.pick([1, 28, someDay()]);
        tablet.goOffline();
        if (dice.chance(0.5)) await server.edit(dice.pick(ids), someFields());
        turnTo(server, today);
        await connectBriefly(world, tablet, dice.below(3));
      }
      await world.settle();
      const wanted = server
        .documents()
        .filter(({ fields }) => fields.worker === 'ann' && fields.due >= dayOfApril(today));
      expect(heldBy(tablet)).toEqual(wanted.map(({ id }) => id).sort());
    }
  },
);
