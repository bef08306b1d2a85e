import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { Refusal } from '#shared/model/problem';
import { verifyBackup } from '../../server/backup/read';
import { backedUp, scratch } from '../../server/backup/testing/backed-up';
import { number, shop, workbook } from '../../server/import/testing/sheets';
import { blockIn, withBlock, withoutBlock } from '../../server/sql-triggers/dialects/fence';
import { startTestServer } from '../../server/testing/server';
import { damaged, FUZZ_TIMEOUT, runs } from './testing/fuzz';

vi.setConfig({ testTimeout: FUZZ_TIMEOUT });

const BOOK = workbook(
  [
    ['code', 'due', 'seenAt', 'margin'],
    [number(7, 3), number(46_000, 1), number(46_000.5, 2), number('1.5E2')],
    ['b', ['r="B3" t="b"><v>1</v>'], ['t="d"><v>2027-04-03</v>'], ['t="e"><v>#N/A</v>']],
  ],
  { end: '<mergeCells><mergeCell ref="A4:B5"/></mergeCells>' },
);
const PARTS = unzipSync(BOOK);
const XML = [
  '<row r="0">',
  '</row>',
  '<c t="s"><v>9</v></c>',
  ' r="XFE1"',
  '1e999',
  '-',
  '99999999999',
  '&#0;',
  '&x;',
  '"',
];
const CSV = 'code;due;margin;items.part\r\n"a ""b"" c";3-4-2027;1.234,50;Pump\r\n;;;Valve\r\n';

const inOnePart = fc.oneof(
  ...Object.entries(PARTS).map(([name, bytes]) => ({
    weight: name.includes('worksheets') ? 8 : 1,
    arbitrary: damaged(bytes, XML).map((it) => zipSync({ ...PARTS, [name]: it })),
  })),
);

test.each([
  ['a workbook', damaged(BOOK)],
  ['the XML in a workbook', inOnePart],
  [
    'a CSV file',
    damaged(Buffer.from(CSV), ['"', '\n', ',', '\0', '\ufeff', 'sep=', '=1', '1e999']),
  ],
])('damage to %s is refused, or does not matter', async (_what, file) => {
  const { admin, errors } = await startTestServer({ app: shop });
  const statuses = new Set();
  const property = fc.asyncProperty(file, async (bytes) => {
    statuses.add((await admin.send('POST', '/import/order?dateOrder=dmy', bytes)).status);
    expect(errors.splice(0)).toEqual([]);
  });
  await fc.assert(property, runs(150));
  expect([...statuses]).toEqual(expect.arrayContaining([200, 422]));
});

function refusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

test('G11: a damaged backup is refused, unless all that it holds is as it was', async () => {
  const server = await startTestServer({ app: shop });
  const scan = await server.admin.call('POST', '/files?name=a', 'A scan');
  await server.admin.create('order', { code: 'a', scan: [scan] });
  const { file } = await backedUp(server);
  const { bytes, ...whole } = await verifyBackup(file);
  const copy = join(await scratch(), 'copy.tar');
  let refused = 0;
  const property = fc.asyncProperty(damaged(await readFile(file)), async (content) => {
    await writeFile(copy, content);
    const found = await verifyBackup(copy).catch(refusal);
    if (found instanceof Refusal) refused += 1;
    else expect(found).toMatchObject(whole);
  });
  await fc.assert(property, runs(150));
  expect(refused).toBeGreaterThan(50);
});

const SQL = [
  'BEGIN',
  'END',
  'DECLARE',
  'CASE',
  'IF',
  'THEN',
  ';',
  "'",
  "E'",
  '"',
  '`',
  '\\',
  '$q$',
  '/*',
  '*/',
  '-- ',
  '#',
  '\n',
  '\r',
  ' ',
  ' ',
  'a',
];

test.each(['postgres', 'mysql'])(
  'a block leaves any %s procedure as it was, or is refused',
  (kind) => {
    let placed = 0;
    const source = fc.array(fc.constantFrom(...SQL), { maxLength: 30, size: 'max' });
    const property = fc.property(source, (scraps) => {
      const text = scraps.join(' ');
      try {
        const fenced = withBlock(kind, text, 'one', 'X;');
        expect(blockIn(fenced, 'one')).toContain('X;');
        expect(withoutBlock(fenced, 'one')).toBe(text);
        placed += 1;
      } catch (error) {
        refusal(error);
      }
    });
    fc.assert(property, runs(2_000));
    expect(placed).toBeGreaterThan(100);
  },
);
