import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect, type BrowserContext, type Page } from '@playwright/test';
import { Network } from './network';
import { onViolation } from './policy';
import { signIn } from './screens';
import { PASSWORD, Server } from './server';
import { Tablet } from './tablet';

export const STAFF = [
  { username: 'ines', displayName: 'Ines Duarte', groups: ['inspectors'] },
  { username: 'ivan', displayName: 'Ivan Petrov', groups: ['inspectors'] },
  { username: 'olga', displayName: 'Olga Smit', groups: ['office'] },
  { username: 'ravi', displayName: 'Ravi Nair', groups: ['reviewers'] },
];

interface Fixtures {
  folder: string;
  /** Makes any uncaught error in a browser fail the test, and any breach of the security policy. */
  watch: (context: BrowserContext) => void;
  /** Not yet set up. */
  server: Server;
  /** Sets up the sample app and its staff. Ines has an inspection at each of these two sites. */
  jobs: Record<'Harbour' | 'Quarry', string>;
  tablet: Tablet;
  /** A browser that stays online, signed in as the given user. */
  desk: (username: string) => Promise<Page>;
}

export const test = base.extend<Fixtures>({
  // Playwright reads a fixture's needs from this pattern, so it has to be there.
  // eslint-disable-next-line no-empty-pattern
  folder: async ({}, use) => {
    const folder = await mkdtemp(join(tmpdir(), 'docket-browser-'));
    await use(folder);
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  },

  watch: [
    async ({ context }, use) => {
      const errors: Error[] = [];
      const watch = (it: BrowserContext) => {
        it.on('weberror', (event) => errors.push(event.error()));
        onViolation(it, (text) => errors.push(new Error(text)));
      };
      watch(context);
      await use(watch);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],

  server: async ({ folder }, use) => {
    const server = await Server.start(join(folder, 'data'));
    await use(server);
    await server.stop();
  },

  jobs: async ({ server }, use) => {
    await server.setUp();
    await Promise.all(
      STAFF.map((it) => server.api('POST', '/users', { ...it, password: PASSWORD })),
    );
    const plan = async (name: string) => {
      const site = await server.api('POST', '/documents/site', { fields: { iata: name, name } });
      const fields = { site: site.id, inspector: 'ines', due: '2027-04-03' };
      return `/documents/inspection/${(await server.api('POST', '/documents/inspection', { fields })).id}`;
    };
    await use({ Harbour: await plan('Harbour'), Quarry: await plan('Quarry') });
  },

  tablet: async ({ folder, server, watch }, use) => {
    const network = new Network(Number(server.setupLink.port));
    await network.open();
    const tablet = new Tablet(join(folder, 'profile'), network, watch);
    await tablet.start();
    await use(tablet);
    await tablet.context.close();
    network.close();
  },

  desk: async ({ browser, server, watch }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (username) => {
      const context = await browser.newContext({ baseURL: server.url });
      contexts.push(context);
      watch(context);
      const page = await context.newPage();
      await page.goto('/');
      await signIn(page, username);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});
