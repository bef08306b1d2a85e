const DATE_UNITS: Record<string, string> = { Y: 'year', M: 'month', W: 'week', D: 'day' };
const TIME_UNITS: Record<string, string> = { H: 'hour', M: 'minute', S: 'second' };

/** `P1DT12H` is 1 day and 12 hours. Units are named as `Intl` names them. */
export function unitsOf(duration: string): { count: number; unit: string | undefined }[] {
  return duration.split('T').flatMap((half, index) =>
    [...half.matchAll(/([\d.]+)([A-Z])/g)].map(([, count, letter = '']) => ({
      count: Number(count),
      unit: (index === 0 ? DATE_UNITS : TIME_UNITS)[letter],
    })),
  );
}
