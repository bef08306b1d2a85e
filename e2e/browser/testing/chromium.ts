import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const onPath = (process.env.PATH ?? '')
  .split(delimiter)
  .map((folder) => join(folder, 'chromium'))
  .find(existsSync);

/** With neither of these, Playwright uses a browser that it has installed itself. */
export const LAUNCH_OPTIONS = {
  executablePath: process.env.DOCKET_CHROMIUM ?? onPath,
  args: ['--disable-background-networking'],
};
