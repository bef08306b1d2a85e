import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { strFromU8, unzipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/node';
import { describe, expect, test, vi } from 'vitest';
import { pathOf } from '../testing/client';
import { jpeg, pagesOf, textOf } from './testing/files';
import {
  fetchBytes,
  fetchReport,
  JOB,
  jobsApp,
  openJobs,
  photoOf,
  upload,
} from './testing/reports';

vi.setConfig({ testTimeout: 120_000 });

const THAI_FONT = '@expo-google-fonts/noto-sans-thai/400Regular/NotoSansThai_400Regular.ttf';

const unzipped = (bytes) =>
  Object.values(unzipSync(bytes))
    .map((it) => strFromU8(it))
    .join();
const READERS = { pdf: textOf, html: String, docx: unzipped, xlsx: unzipped };

test('G6: in every format, a report holds only what its caller may see', async () => {
  const { server, ann, olga } = await openJobs();
  const job = await olga.create('job', JOB);
  for (const [format, read] of Object.entries(READERS)) {
    const whole = await read((await fetchReport(olga, job, format)).bytes);
    const masked = await read((await fetchReport(ann, job, format)).bytes);
    for (const hidden of [/Handsome/, /1,?234\.5/, /Price/]) {
      expect(whole).toMatch(hidden);
      expect(masked).not.toMatch(hidden);
    }
    expect(masked).toContain('Tiles');
  }
  expect((await fetchReport(server.as('sam'), job)).status).toBe(404);
  expect((await fetchReport(olga, job, 'pdf', 'other')).status).toBe(404);
});

test('what users typed stays text in a page, a spreadsheet and a file name', async () => {
  const { olga } = await openJobs();
  const texts = ['=1+1', '007', '<b>bold</b>', 'bell\u0007'];
  const items = texts.map((text) => ({ text, price: '2.5' }));
  items.push({ text: 'long', price: '12345678901234567.89' });
  const job = await olga.create('job', { title: '../<i>Łódź</i>', due: '2027-04-03', items });

  const page = await fetchReport(olga, job, 'html');
  expect(String(page.bytes)).not.toMatch(/<i>|<b>bold/);
  expect(page.headers.get('content-disposition')).toMatch(/^attachment; filename="i \?/);

  const book = (await fetchReport(olga, job, 'xlsx')).bytes;
  const [summary, table] = await readXlsxFile(book);
  expect(summary.data).toContainEqual(['Due', new Date('2027-04-03')]);
  expect(table.data.slice(1)).toEqual([
    ['=1+1', 2.5],
    ['007', 2.5],
    ['<b>bold</b>', 2.5],
    ['bell', 2.5],
    ['long', '12,345,678,901,234,567.89'],
  ]);
  expect(unzipped(book)).not.toContain('<f>');
});

test('the same document gives the same bytes, also after a restart', async () => {
  const { server, olga } = await openJobs();
  const job = await olga.create('job', { ...JOB, photos: [await upload(olga, jpeg(1))] });
  const printAll = async () => {
    const files = await Promise.all(Object.keys(READERS).map((it) => fetchReport(olga, job, it)));
    expect(files.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
    return files.map(({ bytes }) => photoOf(bytes).hash);
  };
  const first = await printAll();
  expect(await printAll()).toEqual(first);
  await server.restart();
  expect(await printAll()).toEqual(first);
});

test('2,000 lines and 60 photos run over pages, each with its header and number', async () => {
  const blocks = [
    { block: 'table', field: 'items', totals: ['items.price'] },
    { block: 'photos', field: 'photos' },
  ];
  const { olga } = await openJobs(jobsApp([], { reports: [{ name: 'long', blocks }] }));
  const items = Array.from({ length: 2_000 }, (_, at) => ({ text: `Item ${at};`, price: '0.1' }));
  items[7].text = `Item 7; ${'word '.repeat(1_500)} last`;
  const photos = await Promise.all(items.slice(0, 60).map((_, at) => upload(olga, jpeg(at * 4))));
  const job = await olga.create('job', { title: 'Roof', items, photos });

  const { bytes } = await fetchReport(olga, job, 'pdf', 'long');
  const pages = await pagesOf(bytes);
  expect(pages.join().match(/Item \d+;/g)).toEqual(items.map((_, at) => `Item ${at};`));
  expect(pages.join().match(/word/g)).toHaveLength(1_500);
  expect(pages.join()).toContain('Total 200.00');
  expect(bytes.toString('latin1').match(/DCTDecode/g)).toHaveLength(60);
  pages.forEach((page, index) => {
    expect(page).toContain(`${index + 1} / ${pages.length}`);
    if (page.includes('Item')) expect(page).toContain('Text Price');
  });
});

test('G6: naming the hash of a photo does not get it printed', async () => {
  const { ann, olga } = await openJobs();
  const job = await olga.create('job', { archive: [await upload(olga, jpeg(1))] });
  await ann.edit(job, { photos: [photoOf(jpeg(1))] });
  const { body } = await ann.send('GET', `${pathOf(job)}/reports/default`);
  expect(body.error.code).toBe('pending_files');
});

test.each([
  [{ reportBytes: 100 }, /pictures may hold at most 100 bytes/],
  [{ reportSeconds: 0.001 }, /at most 0.001 seconds/],
  [{ reportMemoryBytes: 8 * 1024 * 1024 }, /at most 8388608 bytes of memory/],
])('G12: a report past %o is refused, and the server goes on', async (limits, message) => {
  const { olga } = await openJobs(jobsApp(), { limits });
  const job = await olga.create('job', { ...JOB, photos: [await upload(olga, jpeg(1))] });
  const { body } = await olga.send('GET', `${pathOf(job)}/reports/default`);
  expect(body.error.message).toMatch(message);
  expect((await olga.read(job)).fields.title).toBe('Roof');
});

describe('fonts', () => {
  const COVERED = 'Zażółć gęślą jaźń, İstanbul ığşç, Проверка щита, 4,7 Ω, 12 m², 30 €';
  const THAI = 'ตรวจสอบอาคารแล้ว';

  test('what no font covers is reported, and printed once an admin has added a font', async () => {
    const { server, ann, olga } = await openJobs();
    const job = await olga.create('job', { title: COVERED, notes: `${COVERED} ${THAI} end` });
    const before = await fetchReport(ann, job);
    expect(before.headers.get('docket-warnings')).toBe('1');
    expect(await textOf(before.bytes)).toContain(`${COVERED} ${'\ufffd'.repeat(THAI.length)} end`);
    expect(await textOf(before.bytes)).toContain('No font has U+0E04, U+0E08');

    const bytes = await readFile(createRequire(import.meta.url).resolve(THAI_FONT));
    const font = await server.admin.call('POST', '/reports/assets/font?name=thai.ttf', bytes);
    await server.admin.publish({ ...jobsApp(), reportStyle: { fonts: [font] } });
    const after = await fetchReport(ann, job);
    expect(after.headers.get('docket-warnings')).toBe('0');
    expect(await textOf(after.bytes)).toContain(`${COVERED} ${THAI} end`);
    expect((await fetchBytes(ann, `/files/${font.hash}`)).bytes.equals(bytes)).toBe(true);
  });

  test('emoji are printed', async () => {
    const { olga } = await openJobs();
    const job = await olga.create('job', { notes: 'Fixed 👍 🔧, and 👷🏽‍♀️ ✅' });
    const { headers, bytes } = await fetchReport(olga, job);
    expect(headers.get('docket-warnings')).toBe('0');
    expect(await textOf(bytes)).toMatch(/Fixed\s*👍\s*🔧/u);
  });

  test('right-to-left text comes with a warning', async () => {
    const { olga } = await openJobs();
    const job = await olga.create('job', { notes: 'בדיקה הושלמה' });
    expect(await textOf((await fetchReport(olga, job)).bytes)).toContain('Right-to-left text');
  });

  test('only an admin adds a font or a logo, and only one that can be printed', async () => {
    const { server, olga } = await openJobs();
    const add = (client, kind, bytes) =>
      client.send('POST', `/reports/assets/${kind}?name=a`, bytes);
    expect((await add(olga, 'logo', jpeg(1))).status).toBe(403);
    expect((await add(server.admin, 'font', jpeg(1))).body.error.message).toMatch(/TrueType/);
    expect((await add(server.admin, 'logo', '<svg/>')).body.error.message).toMatch(/PNG or JPEG/);

    const app = { ...jobsApp(), reportStyle: { logo: await upload(olga, jpeg(2)) } };
    await expect(server.admin.publish(app)).rejects.toThrow('does not have the logo');
  });
});
