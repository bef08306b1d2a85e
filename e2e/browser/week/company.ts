import { join } from 'node:path';
import { test as base } from '../testing/fixtures';
import { Network } from '../testing/network';
import { PASSWORD } from '../testing/server';
import { Tablet } from '../testing/tablet';
import claims from './claims.json' with { type: 'json' };

const STAFF = [
  { username: 'otto', displayName: 'Otto Brandt', groups: ['assessors'] },
  { username: 'wanda', displayName: 'Wanda Kowal', groups: ['assessors'] },
  { username: 'farid', displayName: 'Farid Aziz', groups: ['assessors'] },
  { username: 'sam', displayName: 'Sam Okoye', groups: ['assessors'] },
  { username: 'sara', displayName: 'Sara León', groups: ['assessors'] },
  { username: 'nora', displayName: 'Nora Visser', groups: ['assessors'] },
  { username: 'chris', displayName: 'Chris Baker', groups: ['checkers', 'managers'] },
  { username: 'mona', displayName: 'Mona Haddad', groups: ['managers', 'checkers'] },
];

/** The form from Wednesday on. */
export function withMileage() {
  const app = structuredClone(claims);
  const [claim] = app.types;
  const mileage = { name: 'mileage', type: 'integer', required: true };
  claim.fields.splice(4, 0, mileage);
  claim.accessGroups[0].grants[1].edit.push('mileage');
  return app;
}

/** Publishes the claims app, adds the staff, and hands out tablets. */
export const test = base.extend<{ newTablet: (name: string) => Promise<Tablet> }>({
  newTablet: async ({ folder, server, watch }, use) => {
    await server.setUp(null);
    await server.api('PUT', '/app', claims);
    for (const user of STAFF) await server.api('POST', '/users', { ...user, password: PASSWORD });

    const tablets: Tablet[] = [];
    await use(async (name) => {
      const network = new Network(Number(server.setupLink.port));
      await network.open();
      const tablet = new Tablet(join(folder, name), network, watch);
      await tablet.start();
      tablets.push(tablet);
      return tablet;
    });
    for (const { context, network } of tablets) {
      await context.close();
      network.close();
    }
  },
});
