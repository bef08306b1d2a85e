import { defineConfig } from '@playwright/test';
import { LAUNCH_OPTIONS } from './e2e/browser/testing/chromium';

export default defineConfig({
  testDir: 'e2e/browser',
  testMatch: '*.spec.ts',
  forbidOnly: true,
  workers: 1,
  // A test that needs its second try is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  // Only guards against hangs: no test may depend on how fast the machine is.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: LAUNCH_OPTIONS,
    viewport: { width: 1180, height: 820 },
    locale: 'en-US',
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
  },
});
