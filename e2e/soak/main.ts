// `npm run soak`. See docs/soak.md.

import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InvalidArgumentError, Option, program } from 'commander';
import { check } from './checker/check';
import { figuresOf } from './figures';
import { soak } from './soak';

const DATABASES = ['sqlite', 'postgres'];
const MAX_SHOWN = 10;

function atLeast(least) {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${least}.`);
  };
}

const options = program
  .name('npm run soak --')
  .addOption(new Option('--database <kind>', 'only this one').choices(DATABASES))
  .option('--devices <count>', 'two for each user', atLeast(8), 200)
  .option('--replicas <count>', 'how many of them run the real replica', atLeast(0), 10)
  .option('--commands <count>', 'from all devices together', atLeast(1), 100_000)
  .option('--kills <count>', 'of a server', atLeast(0), 100)
  .option('--restarts <count>', 'of PostgreSQL, each after a kill', atLeast(0), 4)
  .option('--seed <number>', 'for all choices', atLeast(0), 1)
  .option('--minutes <count>', 'after which a run winds down, and fails', atLeast(1), 30)
  .option('--build <folder>', 'the build to run', 'dist')
  .parse()
  .opts();

// Each replica's y-websocket listens for the exit.
process.setMaxListeners(0);

const interruption = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => interruption.abort());

function onKill({ kills, answered }) {
  if (kills % 10 === 0) console.log(`  ${kills} kills, ${answered} verdicts`);
}

async function keep(violations, evidence) {
  const file = join(await mkdtemp(join(tmpdir(), 'docket-evidence-')), 'soak.json');
  await writeFile(file, JSON.stringify({ violations, evidence }));
  return file;
}

for (const database of options.database ? [options.database] : DATABASES) {
  if (interruption.signal.aborted) break;
  console.log(`Soaking ${database} with seed ${options.seed}…`);
  const result = await soak({ ...options, database }, { signal: interruption.signal, onKill });

  const violations = [...result.faults, ...check(result.evidence)];
  const figures = { ...figuresOf(result), Violations: violations.length };
  for (const [label, figure] of Object.entries(figures)) {
    console.log(`  ${label.padEnd(36)}${figure.toLocaleString('en').padStart(10)}`);
  }
  if (violations.length === 0) continue;
  process.exitCode = 1;
  console.log(violations.slice(0, MAX_SHOWN).join('\n'));
  console.log(`All of them, and the evidence, are in ${await keep(violations, result.evidence)}`);
}
