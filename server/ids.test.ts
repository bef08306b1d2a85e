import { version } from 'uuid';
import { expect, onTestFinished, test, vi } from 'vitest';
import { newId } from './ids';

test('ids sort in the order made, while the clock stands still or goes back', () => {
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now());
  onTestFinished(() => clock.mockRestore());
  const ids = Array.from({ length: 10_000 }, newId);
  clock.mockReturnValue(0);
  ids.push(newId());
  expect([...new Set(ids)].sort()).toEqual(ids);
  expect(version(ids[0])).toBe(7);
});
