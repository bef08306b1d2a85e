/** One line of the table in docs/performance.md. */
export interface Figure {
  readonly work: string;
  readonly docket: string;
  readonly peer?: string;
  readonly ratio?: number;
  /** Left out for a figure that only informs. */
  readonly target?: { readonly text: string; readonly isMet: boolean };
}

/** A measurement. It throws unless the work that it timed was really done. */
export type Row = () => Promise<Figure[]>;

type Unit = '/s' | ' ms' | ' s' | ' µs' | ' kB' | ' MB' | '';

export function amount(value: number, unit: Unit = ''): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 }) + unit;
}

export function atMost(value: number, limit: number, unit?: Unit): Figure['target'] {
  return { text: `≤ ${amount(limit, unit)}`, isMet: value <= limit };
}

/** Docket's figure beside a peer's. A target is set on their ratio. */
export function beside(
  unit: Unit,
  docket: number,
  [name, peer]: [name: string, value: number],
  bound?: [relation: '≤' | '≥', numerator: number, denominator: number],
): Omit<Figure, 'work'> {
  const ratio = docket / peer;
  const figures = { docket: amount(docket, unit), peer: `${name} ${amount(peer, unit)}`, ratio };
  if (!bound) return figures;
  const [relation, numerator, denominator] = bound;
  const limit = numerator / denominator;
  const isMet = relation === '≤' ? ratio <= limit : ratio >= limit;
  const fraction = denominator === 1 ? amount(numerator) : `${numerator}/${denominator}`;
  return { ...figures, target: { text: `ratio ${relation} ${fraction}`, isMet } };
}

export function limited(work: string, value: number, limit: number, unit?: Unit): Figure {
  return { work, docket: amount(value, unit), target: atMost(value, limit, unit) };
}

/** A rate, with the server's CPU time for each. */
export function throughput(perSecond: number, cpuMicroseconds: number): string {
  return `${amount(perSecond, '/s')}, ${amount(cpuMicroseconds, ' µs')} of CPU`;
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

export function atLeast(value: number, limit: number, unit?: Unit): Figure['target'] {
  return { text: `≥ ${amount(limit, unit)}`, isMet: value >= limit };
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? NaN;
}
