import { setTimeout as pause } from 'node:timers/promises';
import { percentile } from '../row';
import type { Docket } from './docket';

/** Reads a page of orders every 25 ms during `act`. `wait` is the 99th percentile of a read. */
export async function whileReading<T>(
  { admin }: Docket,
  act: () => Promise<T>,
): Promise<{ result: T; wait: number }> {
  const waits: number[] = [];
  let isDone = false;
  const reading = (async () => {
    for (; !isDone; await pause(25)) {
      const start = performance.now();
      await admin.call('GET', '/documents/order?limit=1');
      waits.push(performance.now() - start);
    }
  })();
  const result = await act().finally(() => (isDone = true));
  await reading;
  return { result, wait: percentile(waits, 0.99) };
}
