import { readdirSync, readFileSync } from 'node:fs';

/** From the root of the checkout. */
export const PAGES = [
  ...readdirSync('.').filter((name) => name.endsWith('.md')),
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

export const sourceOf = (page: string) => readFileSync(page, 'utf8');

/** A page's blocks of code. `standIns` has what a test uses in place of each made-up address. */
export function examplesIn(page: string, standIns: Record<string, string> = {}) {
  let text = sourceOf(page);
  for (const [madeUp, real] of Object.entries(standIns)) {
    if (!text.includes(madeUp)) throw new Error(`${page} no longer has ${madeUp}.`);
    text = text.replaceAll(madeUp, () => real);
  }
  const blocks = [...text.matchAll(/^```(\w*)\n(.*?)^```/gms)];
  return blocks.filter(([, language]) => language !== 'mermaid').map(([, , code]) => code);
}

export function jsonIn(page: string, standIns?: Record<string, string>) {
  const examples = examplesIn(page, standIns).filter((code) => code.startsWith('{'));
  return examples.map((code) => JSON.parse(code));
}
