import { expect, test } from 'vitest';
import { Fixture } from './testing/fixture';
import { CURRENT, todaysFormats, todaysSchemas } from './testing/formats';

const WRITE = `If ${CURRENT} has been released, first give CURRENT in e2e/upgrades/testing/formats.ts the next number. Then run "npm run fixtures", and commit what it writes`;

test(`${CURRENT} is a fixture of the formats that today’s code stores`, async () => {
  const recorded = new Fixture(CURRENT).json('formats.json');
  expect(await todaysFormats(), `A stored format has changed. ${WRITE}`).toEqual(recorded);
});

test.each(Fixture.all())('the migrations of $name have not changed', async (fixture) => {
  const advice = `A released migration must stay as it is: undo this, and add a migration. For one that is not released: ${WRITE}`;
  for (const [name, today] of Object.entries(await todaysSchemas())) {
    const then = fixture.text(`schema.${name}.sql`);
    const [kept, added] = [today.slice(0, then.length), today.slice(then.length)];
    expect(kept, advice).toBe(then);
    expect(added, advice).toMatch(/^(-- Migration|$)/);
  }
});

test.each(Fixture.all())(
  'a device’s tables differ from $name only in a later version',
  async (fixture) => {
    const { indexedDB } = await todaysFormats();
    for (const then of fixture.json('formats.json').indexedDB) {
      const today = indexedDB.find(({ name }) => name === then.name);
      const advice = `Leave the released version of ${then.name} as it is, and declare the next`;
      if (!(today?.version > then.version)) expect(today, advice).toEqual(then);
    }
  },
);
