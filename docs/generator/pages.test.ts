import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { ruleTypes } from '#shared/rules/registry';
import { generatedPages } from './pages';
import { flattened } from './settings';

test('the reference is up to date (if not: npm run docs)', async () => {
  for (const { path, text } of await generatedPages()) {
    expect(await readFile(path, 'utf8')).toBe(text);
  }
}, 30_000);

test('every setting of every rule has a description', () => {
  const bare = [...ruleTypes].flatMap(([name, { schema }]) =>
    flattened(schema.shape)
      .filter(([key, setting]) => key !== 'rule' && !setting.description)
      .map(([key]) => `${name}.${key}`),
  );
  expect(bare).toEqual([]);
});
