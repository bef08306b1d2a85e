import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { poll } from './poll';

const page = { hidden: false };

beforeEach(() => {
  page.hidden = false;
  vi.stubGlobal('document', page);
  vi.useFakeTimers();
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test('a slow server is asked again only once it has answered', async () => {
  const read = vi.fn(() => new Promise<void>((resolve) => setTimeout(resolve, 4500)));
  poll(read, 1000);
  await vi.advanceTimersByTimeAsync(5000);
  expect(read).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(1000);
  expect(read).toHaveBeenCalledTimes(2);
});

test('nothing is read while the page is hidden, or after the stop', async () => {
  const read = vi.fn(async () => undefined);
  const stop = poll(read, 1000);
  page.hidden = true;
  await vi.advanceTimersByTimeAsync(3000);
  page.hidden = false;
  await vi.advanceTimersByTimeAsync(1000);
  stop();
  await vi.advanceTimersByTimeAsync(3000);
  expect(read).toHaveBeenCalledTimes(1);
});
