import { chromium, expect, type BrowserContext, type Page } from '@playwright/test';
import { LAUNCH_OPTIONS } from './chromium';
import type { Network } from './network';
import { connection, signIn } from './screens';

/** A browser with a profile on disk, so that it can be restarted, behind a wire that can be cut. */
export class Tablet {
  context!: BrowserContext;

  constructor(
    readonly profile: string,
    readonly network: Network,
    readonly watch: (context: BrowserContext) => void,
  ) {}

  async start() {
    this.context = await chromium.launchPersistentContext(this.profile, {
      ...LAUNCH_OPTIONS,
      baseURL: this.network.url,
      hasTouch: true,
    });
    this.watch(this.context);
  }

  async open(path: string) {
    const page = await this.context.newPage();
    await page.goto(path);
    return page;
  }

  /** Resolves once the tablet has all that it needs to work offline. */
  async signIn(username: string) {
    const page = await this.open('/');
    await signIn(page, username);
    await page.evaluate(() => navigator.serviceWorker.ready);
    return page;
  }

  async restart(path: string) {
    await this.context.close();
    await this.start();
    return this.open(path);
  }

  async disconnect(page: Page) {
    this.network.set('down');
    await expect(connection(page)).toContainText('Offline');
  }

  async reconnect(page: Page) {
    this.network.set('up');
    await expect(connection(page)).toHaveText('Online');
  }
}
