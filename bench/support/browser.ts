import { chromium, type CDPSession, type Page } from '@playwright/test';
import { LAUNCH_OPTIONS } from '../../e2e/browser/testing/chromium';

export interface Browser {
  readonly page: Page;
  /** Of all the browser's processes, since its launch. */
  cpuSeconds(): Promise<number>;
}

/** Playwright offers no public way to its own session with a page. */
interface Internals {
  readonly _connection: {
    toImpl(page: Page): { delegate: { _mainFrameSession: { _client: CDPSession } } };
  };
}

const PATIENCE_MILLISECONDS = 120_000;

/** Launches Chromium on a profile that outlasts it, as a tablet's does. */
export async function withBrowser<T>(
  profile: string,
  work: (browser: Browser) => Promise<T>,
): Promise<T> {
  const context = await chromium.launchPersistentContext(profile, {
    ...LAUNCH_OPTIONS,
    viewport: { width: 1180, height: 820 },
    locale: 'en-GB',
  });
  try {
    context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    const session = await context.browser()?.newBrowserCDPSession();
    if (!session) throw new Error('Chromium gave no session from which to read its CPU time.');
    const cpuSeconds = async (): Promise<number> => {
      const { processInfo } = await session.send('SystemInfo.getProcessInfo');
      return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    };
    const page = context.pages()[0] ?? (await context.newPage());
    await stopWatchingNetwork(page);
    return await work({ page, cpuSeconds });
  } finally {
    await context.close();
  }
}

/** Otherwise Chromium copies every WebSocket message to Playwright, and that counts as its work. */
async function stopWatchingNetwork(page: Page): Promise<void> {
  const { delegate } = (page as unknown as Internals)._connection.toImpl(page);
  await delegate._mainFrameSession._client.send('Network.disable');
}
