import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { examplesIn, PAGES, sourceOf } from './testing/manual';

/** Their examples are this checkout's own scripts, or need a machine: see docs/install.md. */
const NOT_RUN_HERE = ['README.md', 'CONTRIBUTING.md', 'docs/performance.md', 'docs/install.md'];

const proseOf = (page) => sourceOf(page).replace(/^```.*?^```|`[^`\n]*`/gms, '');

function anchorsOf(page) {
  const headings = [...sourceOf(page).matchAll(/^#+ (.*)$/gm)].map(([, text]) => text);
  return headings.map((text) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

function linksIn(page) {
  const targets = [...proseOf(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, it]) => it);
  return targets.map((target) => {
    const [file, anchor] = target.split('#');
    return { page, path: file ? join(dirname(page), file) : page, anchor };
  });
}

test('every link leads somewhere, and every page and picture is linked to', () => {
  const links = PAGES.flatMap(linksIn);
  const isWhole = ({ path, anchor }) =>
    existsSync(path) && (!anchor || anchorsOf(path).includes(anchor));
  expect(links.filter((link) => !isWhole(link))).toEqual([]);

  const pictures = readdirSync('docs/images').map((name) => `docs/images/${name}`);
  const linked = new Set(['README.md', ...links.map(({ path }) => path)]);
  expect([...PAGES, ...pictures].filter((path) => !linked.has(path))).toEqual([]);
});

test('every page with examples is named in a test of examples', () => {
  const files = readdirSync('docs').filter((name) => name.endsWith('examples.test.ts'));
  const tests = files.map((name) => sourceOf(`docs/${name}`)).join();
  const withExamples = PAGES.filter((page) => examplesIn(page).length > 0);
  const untested = withExamples.filter((page) => !tests.includes(`'${page}'`));
  expect(untested.sort()).toEqual(NOT_RUN_HERE.toSorted());
});

test('every npm script that the manual names exists', () => {
  const { scripts } = JSON.parse(sourceOf('package.json'));
  const named = PAGES.flatMap((page) => [...sourceOf(page).matchAll(/npm run ([\w:]+)/g)]);
  expect(named.map(([, name]) => name).filter((name) => !scripts[name])).toEqual([]);
});
