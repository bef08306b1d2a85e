import { cpus, loadavg } from 'node:os';
import { format } from 'prettier';
import { amount, type Figure } from './row';
import { ROWS } from './rows/registry';
import { cleanUp } from './support/scratch';

const HEADINGS = ['Work', 'Docket', 'Peer', 'Ratio', 'Target', 'Result'];

function cellsOf({ work, docket, peer = '', ratio, target }: Figure): string[] {
  const result = target?.isMet ? 'met' : '**missed**';
  const verdict = target ? [target.text, result] : ['', ''];
  return [work, docket, peer, ratio === undefined ? '' : amount(ratio), ...verdict];
}

function tableOf(figures: readonly Figure[]): Promise<string> {
  const lines = [HEADINGS, HEADINGS.map(() => '---'), ...figures.map(cellsOf)];
  const text = lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  return format(text, { parser: 'markdown' });
}

async function run(names: readonly string[]): Promise<void> {
  const machine = `${cpus().length} cores (${cpus()[0]?.model}), Node ${process.versions.node}`;
  const conditions = `Measured on ${machine}, from a load average of ${loadavg()[0]?.toFixed(1)}.`;
  const figures: Figure[] = [];
  for (const [name, row] of ROWS) {
    if (names.length > 0 && !names.includes(name)) continue;
    console.error(`Measuring ${name}…`);
    figures.push(...(await row()));
  }
  console.log(`\n${conditions}\n\n${await tableOf(figures)}`);
  if (figures.some(({ target }) => target?.isMet === false)) process.exitCode = 1;
}

const names = process.argv.slice(2);
const unknown = names.find((name) => !ROWS.has(name));
if (unknown) {
  console.error(`There is no row named "${unknown}". Choose from: ${[...ROWS.keys()].join(', ')}.`);
  process.exit(2);
}
process.once('exit', cleanUp).once('SIGINT', () => process.exit(130));
await run(names);
