import { defineConfig } from 'vitest/config';

/** These install from the registry, build and compile, so `npm test` leaves them out. */
export default defineConfig({
  test: {
    include: ['e2e/install/*.check.ts'],
    fileParallelism: false,
    testTimeout: 30 * 60_000,
    hookTimeout: 30 * 60_000,
  },
});
