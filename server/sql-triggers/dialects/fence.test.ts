import { expect, test } from 'vitest';
import { withBlock, withoutBlock } from './fence';

const FENCED = '\n/* docket:begin one */\nX;\n/* docket:end one */';

test.each([
  ['postgres', `/* a /* b */ begin */ DECLARE a text := E'\\' begin' || $q$ begin $q$; begin| END`],
  ['postgres', '<<top>> BEGIN| -- note\r\nEND'],
  ['mysql', 'PROCEDURE `begin`() BEGIN| END'],
  ['mysql', `p() BEGIN # it's\nDECLARE c CURSOR FOR SELECT t.end, ';' FROM t;| SET @a = 1; END`],
  [
    'mysql',
    'p() BEGIN DECLARE EXIT HANDLER FOR 1 BEGIN CASE a WHEN 1 THEN DO 1; END CASE; END;| END',
  ],
])('%s: the block goes at the mark in %j, and leaves no trace', (kind, marked) => {
  const source = marked.replace(/\|(?!\|)(?<!\|\|)/, '');
  const fenced = withBlock(kind, source, 'one', 'X;');
  expect(fenced.replace(FENCED, '|')).toBe(marked);
  expect(withoutBlock(fenced, 'one')).toBe(source);
});

test.each([
  'p() SELECT 1',
  'p() IF a THEN BEGIN END; END IF',
  'p() BEGIN DECLARE EXIT HANDLER FOR 1 IF a THEN DO 1; END IF; END',
])('a body with no sure place for the block is refused: %s', (source) => {
  expect(() => withBlock('mysql', source, 'one', 'X;')).toThrow('BEGIN … END');
});

test('nothing is cut out where one fence is gone', () => {
  expect(() => withoutBlock('BEGIN /* docket:begin one */ X; END', 'one')).toThrow('by hand');
});
