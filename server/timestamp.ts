/** For what waits on something other than time. It sorts after every real timestamp. */
export const NEVER = '9999-12-31T00:00:00.000Z';

let last = { time: NaN, text: '' };

/** The present as the store spells it. Many writes share a millisecond, and spelling is slow. */
export function timestamp(clock: { now(): number }): string {
  const time = clock.now();
  if (time !== last.time) last = { time, text: new Date(time).toISOString() };
  return last.text;
}
