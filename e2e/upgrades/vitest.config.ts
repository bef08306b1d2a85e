import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';

/** For `npm run fixtures`, which needs the test server, and the compiler for the client's code. */
export default defineConfig({
  plugins: [svelte({ configFile: false })],
  test: { include: ['e2e/upgrades/write-fixture.ts'], testTimeout: 120_000 },
});
