import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { byName } from '../model/names';
import { compileField } from './field';
import { fieldDefinition } from './definition';
import { mergeValues } from './merge';
import { mergeText, splicesBetween } from './text-merge';

describe('G8: long text', () => {
  test.each([
    ['Roof ok.', 'Roof ok. Mine', 'Roof ok. Theirs', 'Roof ok. Theirs Mine'],
    ['Roof', 'RoofMine', 'RoofTheirs', 'RoofTheirs\nMine'],
    ['', 'Mine', 'Theirs', 'Theirs\nMine'],
    ['one two three', 'ONE two THREE', 'one 2 three', 'ONE 2 THREE'],
    ['😀 and 😀', '😁 and 😀', '😀 and 😂', '😁 and 😂'],
    ['', 'Leaks', 'Leaks\nPart ordered', 'Leaks\nPart ordered'],
    ['Roof.', 'Roof. Leaks\nBadly', 'Roof. Leaks', 'Roof. Leaks\nBadly'],
    ['', 'Ok', 'Ok but for the valve', 'Ok but for the valve\nOk'],
    ['a b', 'a x b!', 'a x b', 'a x b!'],
  ])('%j edited to %j and %j gives %j', (base, mine, theirs, merged) => {
    expect(mergeText(base, mine, theirs)).toBe(merged);
  });

  test.each([
    ['the cat', 'the car', 'the bat'],
    ['100 euro', '105 euro', '200 euro'],
    ['100 euro', '1000 euro', '1005 euro'],
    ['100 euro', '1000 euro', '200 euro'],
    ['keep this part', 'keep', 'keep this other part'],
  ])('%j edited to %j and %j is a clash', (base, mine, theirs) => {
    expect(mergeText(base, mine, theirs)).toBeUndefined();
  });

  test('splices rebuild the new text, and never split a code point', () => {
    const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '😀', '😁'), maxLength: 20 });
    const property = fc.property(text, text, (before, after) => {
      let rebuilt = before;
      for (const { from, to, insert } of splicesBetween(before, after).reverse()) {
        rebuilt = rebuilt.slice(0, from) + insert + rebuilt.slice(to);
        expect(rebuilt.isWellFormed()).toBe(true);
      }
      expect(rebuilt).toBe(after);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

describe('G8: lines', () => {
  const columns = ['x', 'y'].map((name) => ({ name, type: 'integer' }));
  const definition = fieldDefinition.parse({ name: 'rows', type: 'lines', fields: columns });
  const fields = byName([compileField(definition)]);

  /** `a12` is the line `a` with x = 1 and y = 2. */
  const read = (text) => ({
    rows: text.split(' ').map(([_id, x, y]) => ({ _id, x: Number(x), y: Number(y) })),
  });

  test.each([
    ['different columns', 'a00', 'a10', 'a01', 'a11', 0],
    ['two added lines', 'a00', 'a00 m00', 'a00 t00', 'a00 t00 m00', 0],
    ['an insertion', 'a00 b00', 'a00 m00 b00', 'a00 b00 t00', 'a00 m00 b00 t00', 0],
    ['a move and an edit', 'a00 b00', 'b00 a00', 'a10 b00 t00', 'b00 a10 t00', 0],
    ['a removal on each side', 'a00 b00 c00', 'b00 c00', 'a00 b00', 'b00', 0],
    ['one column twice', 'a00', 'a11', 'a20', 'a21', 1],
    ['my removal of their edit', 'a00 b00', 'b00', 'a10 b00', 'a10 b00', 1],
    ['my edit of their removal', 'a00 b00', 'a10 b00', 'b00', 'b00', 1],
  ])('%s', (_name, base, mine, theirs, expected, clashes) => {
    const merged = mergeValues(fields, {
      base: read(base),
      mine: read(mine),
      theirs: read(theirs),
    });
    expect(merged.values).toEqual(read(expected));
    expect(merged.clashes).toHaveLength(clashes);
  });
});
