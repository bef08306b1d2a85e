import fc from 'fast-check';
import * as decoding from 'lib0/decoding';
import { expect, test } from 'vitest';
import { DOCKET, encodeFrame, readFrame } from './codec';

const head = fc.record({ id: fc.string({ unit: 'grapheme' }), version: fc.nat() });
const frame = fc.record(
  {
    through: fc.nat(),
    wholes: fc.array(fc.record({ document: head, state: fc.uint8Array() })),
    deltas: fc.array(fc.record({ head, update: fc.uint8Array() })),
    removed: fc.array(fc.string()),
  },
  { requiredKeys: [] },
);

test('a frame is read as it was written, to its last byte', () => {
  const property = fc.property(frame, (written) => {
    const decoder = decoding.createDecoder(encodeFrame(written));
    expect(decoding.readVarUint(decoder)).toBe(DOCKET);
    expect(readFrame(decoder)).toEqual(written);
    expect(decoding.hasContent(decoder)).toBe(false);
  });
  fc.assert(property, { seed: 1 });
});
