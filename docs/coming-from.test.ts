import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { ruleTypes } from '#shared/rules/registry';

const anchorOf = (heading) => heading.toLowerCase().replaceAll(' ', '-');

test('each rule that coming-from.md names is in the registry, and links to its own entry', async () => {
  const page = await readFile(new URL('coming-from.md', import.meta.url), 'utf8');
  const links = [...page.matchAll(/\[([A-Z][^\]]*)\]\(rules\.md#(.*?)\)/g)];
  const labels = [...ruleTypes.values()].map(({ label }) => label);
  expect(links).not.toEqual([]);
  for (const [, label, anchor] of links) {
    expect(labels).toContain(label);
    expect(anchor).toBe(anchorOf(label));
  }
});
