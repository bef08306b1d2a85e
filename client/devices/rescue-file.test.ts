import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { packRescue, unpackRescue } from './rescue-file';

const draft = { kind: 'edit', type: 'job', document: 'x', fields: { notes: 'Żółć, 12 m²' } };
const work = {
  format: 1,
  username: 'ann',
  device: 'a',
  savedAt: '',
  commands: [],
  drafts: [draft],
};
const rescue = { work, files: new Map([['a'.repeat(64), Uint8Array.of(1, 2, 3)]]) };

test('a rescue file gives back what went into it', () => {
  expect(unpackRescue(packRescue(rescue))).toEqual(rescue);
});

test.each([
  ['cut short', packRescue(rescue).slice(0, 200)],
  ['empty', new Uint8Array()],
  ['another zip', zipSync({ 'a.txt': strToU8('Hello') })],
])('a file that is %s is refused in plain words', (_, bytes) => {
  expect(() => unpackRescue(bytes)).toThrow('not a whole rescue file');
});
