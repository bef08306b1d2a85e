import { availableParallelism } from 'node:os';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defaultExclude, defineConfig } from 'vitest/config';

/** These use no store, or choose their databases themselves. A second run would only repeat them. */
const NOT_FOR_POSTGRES = [
  '{client,shared,docs,languages}/**',
  'e2e/cluster/**',
  'server/{cli,store}/**',
  'server/auth/servers.test.ts',
  'server/backup/move.test.ts',
  'server/effects/addresses.test.ts',
  'server/files/file-store.test.ts',
  'server/ids.test.ts',
  'server/sql-triggers/dialects/**',
];

const isForPostgres = process.env.DOCKET_TEST_DATABASE === 'postgres';

export default defineConfig({
  plugins: [svelte({ configFile: false })],
  test: {
    include: ['{client,server,shared,e2e,docs,languages,examples}/**/*.test.ts'],
    exclude: [...defaultExclude, ...(isForPostgres ? NOT_FOR_POSTGRES : [])],
    globalSetup: 'server/store/testing/chosen.ts',
    // Many tests wait on other processes, so a second worker pays even on two cores.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Only a guard against hangs: no test may depend on how fast the machine is.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
