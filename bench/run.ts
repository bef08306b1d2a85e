import { cpus, loadavg } from 'node:os';
import { format } from 'prettier';
import { amount, type Figure, type Row } from './row';
import { ROWS } from './rows/registry';
import { cleanUp } from './support/scratch';
import { stopServices } from './support/service';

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

/** Shows a row's figures as soon as it ends. One that fails costs the others nothing. */
async function attempt(name: string, row: Row): Promise<Figure[] | undefined> {
  console.error(`Measuring ${name}…`);
  const start = performance.now();
  try {
    const figures = await row();
    const taken = amount((performance.now() - start) / 1000, ' s');
    console.error(`${await tableOf(figures)}That took ${taken}.\n`);
    return figures;
  } catch (error) {
    console.error(error);
    return undefined;
  } finally {
    await stopServices();
  }
}

async function run(names: readonly string[]): Promise<void> {
  const machine = `${cpus().length} cores (${cpus()[0]?.model}), Node ${process.versions.node}`;
  const conditions = `Measured on ${machine}, from a load average of ${loadavg()[0]?.toFixed(1)}.`;
  const figures: Figure[] = [];
  const failed: string[] = [];
  for (const [name, row] of ROWS) {
    if (names.length > 0 && !names.includes(name)) continue;
    const measured = await attempt(name, row);
    if (measured) figures.push(...measured);
    else failed.push(name);
  }
  console.log(`\n${conditions}\n\n${await tableOf(figures)}`);
  if (failed.length > 0) console.log(`These rows failed: ${failed.join(', ')}.`);
  const isMissed = figures.some(({ target }) => target?.isMet === false);
  if (isMissed || failed.length > 0) process.exitCode = 1;
}

const names = process.argv.slice(2);
const unknown = names.find((name) => !ROWS.has(name));
if (unknown) {
  console.error(`There is no row named "${unknown}". Choose from: ${[...ROWS.keys()].join(', ')}.`);
  process.exit(2);
}
process.once('exit', cleanUp).once('SIGINT', () => process.exit(130));
await run(names);
