import { expect, test } from 'vitest';
import { Confirmed } from './confirmed';
import { LoadedPage, pageTexts } from './page';

const job = (id, title) => ({ id, type: 'job', status: 'open', fields: { title, hours: 3 } });
const jobs = [job('a', 'Gate'), job('b', null), job('c', 'Roof')];

function stored() {
  const pages = [jobs.slice(0, 2), jobs.slice(2)].map(
    (documents, key) => new LoadedPage({ key, type: 'job', ...pageTexts(documents, 'title') }),
  );
  const confirmed = new Confirmed();
  confirmed.update(pages, [0, 1]);
  return { confirmed, packed: () => pages.map((page) => page.isPacked) };
}

test('documents are counted and outlined unparsed, and a look-up parses only its own page', () => {
  const { confirmed, packed } = stored();
  expect(confirmed.count('job')).toBe(3);
  expect(confirmed.outlines('job', 'title')).toEqual(
    jobs.map(({ id, status, fields }) => ({ id, status, fields: { title: fields.title } })),
  );
  expect(packed()).toEqual([true, true]);
  expect(confirmed.get('c')).toEqual(jobs[2]);
  expect(packed()).toEqual([true, false]);
});

test('a type whose title has changed is outlined from the documents themselves', () => {
  expect(stored().confirmed.outlines('job', 'hours')).toEqual(jobs);
});

test('unpacking leaves nothing for a list to parse', async () => {
  const { confirmed, packed } = stored();
  await confirmed.unpack('job');
  expect(packed()).toEqual([false, false]);
  expect(confirmed.list('job')).toEqual(jobs);
});
