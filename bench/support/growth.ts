import { amount, beside, median, type Figure } from '../row';
import type { Service } from './service';

/** The most that a job may cost on the large site, in times its cost on the small one. */
export const FLAT = 2;
export const TENFOLD = 12;

/** Work that is timed on a small site and on a large one. It throws unless it was really done. */
export interface Job<Site> {
  readonly work: string;
  readonly bound: number;
  /** This comes before each round and `check` after it. Neither is timed. */
  prepare?(site: Site, round: number): Promise<unknown>;
  act(site: Site, round: number): Promise<unknown>;
  check?(site: Site, round: number): Promise<unknown>;
}

interface Cost {
  readonly milliseconds: number;
  readonly cpu: number;
}

/** Reads a clock of CPU time, in milliseconds. */
type Meter<Site> = (site: Site) => Promise<number>;

/** A quick job is repeated until it has had this time, so that its median is steady. */
const ENOUGH_MILLISECONDS = 1_000;
const MIN_ROUNDS = 3;
export const MAX_ROUNDS = 25;

export async function serverCpu(service: Service): Promise<number> {
  return (await service.usage()).cpuMicroseconds / 1000;
}

/** The sites take turns at each job. Its figure is the large one's median, beside the small one's. */
export async function growthOf<Site>(
  jobs: readonly Job<Site>[],
  [small, large]: readonly [Site, Site],
  meter?: Meter<Site>,
): Promise<Figure[]> {
  async function costOf(job: Job<Site>, site: Site, round: number): Promise<Cost> {
    await job.prepare?.(site, round);
    const [before, start] = [await meter?.(site), performance.now()];
    await job.act(site, round);
    const milliseconds = performance.now() - start;
    const cpu = Number(await meter?.(site)) - Number(before);
    await job.check?.(site, round);
    return { milliseconds, cpu };
  }

  const figures: Figure[] = [];
  for (const job of jobs) {
    const [few, many]: [Cost[], Cost[]] = [[], []];
    const end = performance.now() + ENOUGH_MILLISECONDS;
    for (let round = 0; round < MAX_ROUNDS; round += 1) {
      few.push(await costOf(job, small, round));
      many.push(await costOf(job, large, round));
      if (many.length >= MIN_ROUNDS && performance.now() > end) break;
    }
    figures.push(figureOf(job, middleOf(few), middleOf(many)));
  }
  return figures;
}

function middleOf(costs: readonly Cost[]): Cost {
  const milliseconds = median(costs.map((cost) => cost.milliseconds));
  return { milliseconds, cpu: median(costs.map((cost) => cost.cpu)) };
}

function figureOf<Site>({ work, bound }: Job<Site>, small: Cost, large: Cost): Figure {
  const figure = beside(' ms', large.milliseconds, ['small', small.milliseconds], ['≤', bound, 1]);
  const cpuOf = ({ cpu }: Cost): string => (Number.isNaN(cpu) ? '' : ` (CPU ${amount(cpu)})`);
  return {
    ...figure,
    work,
    docket: figure.docket + cpuOf(large),
    peer: figure.peer + cpuOf(small),
  };
}
