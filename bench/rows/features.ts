import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { promisify } from 'node:util';
import { strFromU8, unzipSync } from 'fflate';
import type { BackupsState } from '#shared/model/backup';
import { Client } from '../../server/testing/client';
import type { Row } from '../row';
import { connectedDevices, type Device } from '../support/devices';
import { builtProgram, countStored } from '../support/docket';
import { FLAT, growthOf, serverCpu, TENFOLD, type Job } from '../support/growth';
import { checkPdf, officeApp, openOffices, type Office } from '../support/office';
import { ORDER_TYPE } from '../support/orders';
import { scratchFolder } from '../support/scratch';

interface Site extends Office {
  /** Connected, and of a user in the group `staff`. */
  readonly device: Device;
  readonly folder: string;
}

async function download({ url, token }: Site, path: string): Promise<Buffer> {
  const response = await fetch(`${url}/api${path}`, {
    headers: { authorization: `Bearer ${token}` },
  });
  if (!response.ok) assert.fail(await response.text());
  return Buffer.from(await response.arrayBuffer());
}

function checkOrdersIn({ sizes }: Site, text: string): void {
  assert.equal(text.match(/PO-\d{7}/g)?.length, sizes.orders);
}

function setGroups({ admin, device }: Site, groups: string[]): Promise<unknown> {
  return admin.call('PATCH', `/users/${device.name}`, { groups });
}

/** Makes a change, and waits until the device has caught up. Gives the documents that it got. */
async function reaching({ device }: Site, change: () => Promise<unknown>): Promise<number> {
  let count = 0;
  const heard = device.until(({ wholes = [], complete }) => {
    count += wholes.length;
    return complete === true;
  });
  await Promise.all([change(), heard]);
  return count;
}

function relabelled(): object {
  return officeApp({ label: randomUUID() });
}

const WITH_A_DEVICE: Job<Site>[] = [
  {
    work: 'Script that changes 500 orders, sync',
    bound: TENFOLD,
    async act({ device, round: document }) {
      const command = { id: randomUUID(), type: 'round', document, action: 'run' };
      assert.equal((await device.ask({ ...command, kind: 'act' }))?.state, 'applied');
    },
  },
  {
    work: 'Publishing a label, until a device has it',
    bound: FLAT,
    act: async (site) =>
      assert.equal(await reaching(site, () => site.admin.publish(relabelled())), 0),
  },
  {
    work: 'Joining a group, until a device has its 10,000 orders',
    bound: TENFOLD,
    prepare: (site) => reaching(site, () => setGroups(site, [])),
    async act(site) {
      assert.equal(await reaching(site, () => setGroups(site, ['staff'])), site.sizes.orders + 1);
    },
  },
  {
    work: 'Inbox of 500 entries, sync',
    bound: TENFOLD,
    act: async ({ outsider, sizes }) =>
      assert.equal(await outsider.blank().pull('inbox'), sizes.entries),
  },
];

const OVER_REST: Job<Site>[] = [
  {
    work: 'History of 2,000 versions',
    bound: TENFOLD,
    async act({ user, busyOrder: id, sizes }) {
      assert.equal((await user.history({ type: 'order', id })).length, sizes.versions);
    },
  },
  {
    work: 'Inbox of 500 entries',
    bound: TENFOLD,
    async act({ user, sizes }) {
      assert.equal((await user.call('GET', '/inbox')).entries.length, sizes.entries);
    },
  },
  {
    work: 'Counts by status of 10,000 orders',
    bound: TENFOLD,
    async act({ user, sizes }) {
      const { byStatus } = await user.call('GET', '/documents/order?limit=1&count=true');
      assert.equal(byStatus.submitted, sizes.orders);
    },
  },
  {
    work: 'Export of 10,000 orders as CSV',
    bound: TENFOLD,
    act: async (site) => checkOrdersIn(site, String(await download(site, '/export/order'))),
  },
  {
    work: 'Export of 10,000 orders as XLSX, sorted',
    bound: TENFOLD,
    async act(site) {
      const parts = unzipSync(await download(site, '/export/order?format=xlsx&sort=-amount'));
      checkOrdersIn(
        site,
        Object.values(parts)
          .map((part) => strFromU8(part))
          .join(),
      );
    },
  },
  {
    work: 'PDF of 1,000 lines',
    bound: TENFOLD,
    act: async (site) =>
      checkPdf(site, await download(site, `/documents/round/${site.round}/reports/default`)),
  },
  {
    work: 'Script that changes 500 orders',
    bound: TENFOLD,
    async act({ user, round: id, sizes }) {
      const round = await user.read({ type: 'round', id });
      const { fields } = await user.act(round, 'run');
      assert.equal(fields.done, Number(round.fields.done) + sizes.scripted);
    },
  },
  {
    work: 'Backup of 10,000 orders',
    bound: TENFOLD,
    async act({ admin }) {
      let state: BackupsState = await admin.call('POST', '/backups');
      for (; state.backups[0]?.state === 'running'; await pause(10)) {
        state = await admin.call('GET', '/backups');
      }
      assert.equal(state.backups[0]?.state, 'done');
    },
  },
  {
    work: 'Moving a user to another group',
    bound: FLAT,
    act: (site, round) => setGroups(site, round % 2 === 0 ? [] : ['staff']),
  },
  { work: 'Publishing a label', bound: FLAT, act: ({ admin }) => admin.publish(relabelled()) },
  {
    work: 'Publishing new access to 10,000 orders',
    bound: TENFOLD,
    async act(site, round) {
      const members = [round % 2 === 0 ? 'user:otto' : 'creator'];
      const accessGroups = [
        ...ORDER_TYPE.accessGroups,
        { name: 'more', members, grants: [{ view: '*' }] },
      ];
      await site.admin.publish(officeApp({ accessGroups }));
      const { documents } = await new Client(site.url, site.outsider.token).call(
        'GET',
        '/documents/order?limit=1',
      );
      assert.equal(documents.length, round % 2 === 0 ? 1 : 0);
    },
  },
  {
    work: 'Publishing a formula for 10,000 orders',
    bound: TENFOLD,
    async act(site, round) {
      const code = { name: 'code', type: 'integer', computed: `F["parcels"] * 0 + ${round}` };
      await site.admin.publish(officeApp({ fields: [...ORDER_TYPE.fields, code] }));
      assert.equal(
        (await site.user.read({ type: 'order', id: site.busyOrder })).fields.code,
        round,
      );
    },
  },
];

async function command(...words: string[]): Promise<string> {
  return (await promisify(execFile)(process.execPath, [builtProgram(), ...words])).stdout;
}

const ON_THE_COMMAND_LINE: Job<Site>[] = [
  {
    work: 'docket backup, of 10,000 orders',
    bound: TENFOLD,
    async act({ data, folder, sizes }, round) {
      const said = await command('backup', join(folder, `backup-${round}`), '--data', data);
      assert(said.includes(`Documents: ${sizes.orders + 1}.`), said);
    },
  },
  {
    work: 'docket restore',
    bound: TENFOLD,
    async act({ folder, sizes }) {
      const data = scratchFolder();
      await command('restore', join(folder, 'backup-0'), '--data', data);
      assert.equal(await countStored({ data }, 'documents'), sizes.orders + 1);
    },
  },
  {
    work: 'docket export',
    bound: TENFOLD,
    act: ({ data, folder }, round) =>
      command('export', join(folder, `all-${round}.zip`), '--data', data),
  },
  {
    work: 'docket apply, of a label',
    bound: FLAT,
    prepare: ({ folder }) => writeFile(join(folder, 'app.json'), JSON.stringify(relabelled())),
    act: ({ data, folder }) => command('apply', join(folder, 'app.json'), '--data', data),
  },
];

async function siteOf(office: Office): Promise<Site> {
  const [device] = await connectedDevices(office, 1);
  assert(device);
  return { ...office, device, folder: scratchFolder() };
}

export const features: Row = async () => {
  const [small, large] = await openOffices();
  const sites = [await siteOf(small), await siteOf(large)] as const;
  const synced = await growthOf(WITH_A_DEVICE, sites, serverCpu);
  for (const { device } of sites) device.disconnect();
  const commands = await growthOf(ON_THE_COMMAND_LINE, sites);
  const rest = await growthOf(OVER_REST, sites, serverCpu);
  return [...rest.map((it) => ({ ...it, work: `${it.work}, REST` })), ...synced, ...commands];
};
