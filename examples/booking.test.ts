import { expect, test } from 'vitest';
import { pathOf } from '../server/testing/client';
import { startTestServer } from '../server/testing/server';

async function openLab() {
  const users = {
    ann: { groups: ['staff'], displayName: 'Ann Öst' },
    bob: ['staff'],
    kim: ['keepers'],
  };
  const server = await startTestServer({ users });
  await server.admin.call('POST', '/samples/booking');
  const microscope = await server.as('kim').create('equipment', { name: 'Microscope' });
  const at = (hour) => `2027-04-05T${hour}:00:00Z`;
  async function book(username, from, until, { id } = microscope) {
    const fields = { equipment: id, start: at(from), end: at(until) };
    return (await server.as(username).send('POST', '/documents/booking', { fields })).body;
  }
  return { server, book, at };
}

test('a booking may touch another but not overlap it, however it gets there', async () => {
  const { server, book, at } = await openLab();
  const [ann, bob] = [server.as('ann'), server.as('bob')];
  const first = await book('ann', 10, 12);
  const taken = { code: 'vetoed', message: 'Microscope is already booked then, by Ann Öst.' };
  expect((await book('bob', 11, 13)).error).toEqual(taken);
  expect((await book('bob', 15, 14)).error.message).toBe('A booking must end after it starts.');

  const laser = await server.as('kim').create('equipment', { name: 'Laser' });
  expect((await book('bob', 11, 13, laser)).status).toBe('booked');
  const next = await book('bob', 12, 13);
  const earlier = { fields: { start: at(11) } };
  expect((await bob.send('PATCH', pathOf(next), earlier)).body.error).toEqual(taken);

  await ann.act(first, 'cancel');
  await bob.edit(next, earlier.fields);
  expect((await ann.send('POST', `${pathOf(first)}/actions/restore`)).body.error.code).toBe(
    'vetoed',
  );
});

test('G4: of twenty bookings for one hour, one wins', async () => {
  const { server, book } = await openLab();
  const replies = await Promise.all([...Array(20)].map(() => book('bob', 10, 11)));
  expect(replies.filter(({ error }) => error?.code === 'vetoed')).toHaveLength(19);
  expect(await server.admin.list('booking')).toHaveLength(1);
});
