import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { countsOf, deskAt, scratchFolder } from '../server/sources/testing/feed';
import { startTestServer } from '../server/testing/server';
import app from './airports/app.json';

test("airports follow their register, and keep the office's notes", async () => {
  const register = await readFile(join(import.meta.dirname, 'airports/airports.csv'), 'utf8');
  const count = register.trim().split('\n').length - 1;
  const folder = await scratchFolder();
  const reach = { allowFolders: [folder] };
  const server = await startTestServer({ app, reach, users: { olga: ['office'] } });
  const { crawl } = deskAt(server, 'register');
  const olga = server.as('olga');
  await writeFile(join(folder, 'airports.csv'), register);
  expect(countsOf(await crawl())).toEqual({ added: count });

  const [airport] = await olga.list('airport', { filter: 'iata = "0E8"' });
  expect(airport.fields).toMatchObject({ name: 'Crownpoint', place: 'Crownpoint, NM' });
  await olga.edit(airport, { notes: 'Ring first.' });
  await writeFile(join(folder, 'airports.csv'), register.replace('0E8,Crownpoint', '0E8,Crown'));
  expect(countsOf(await crawl())).toEqual({ updated: 1, unchanged: count - 1 });
  expect((await olga.read(airport)).fields).toMatchObject({ name: 'Crown', notes: 'Ring first.' });
});
