import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [svelte({ configFile: false })],
  test: {
    include: ['{client,server,shared,e2e,docs,languages,examples}/**/*.test.ts'],
    globalSetup: 'server/store/testing/chosen.ts',
    // Only a guard against hangs: no test may depend on how fast the machine is.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
