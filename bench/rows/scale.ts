import assert from 'node:assert/strict';
import { Client } from '../../server/testing/client';
import { amount, limited, type Figure, type Row } from '../row';
import { approveInBulk, besideReader, BULK_TYPE, importOrders } from '../support/bulk-work';
import { addUsers, enrol, type Device } from '../support/devices';
import { countStored, createDocuments, startDocket, stored, type Docket } from '../support/docket';
import { FLAT, growthOf, MAX_ROUNDS, serverCpu, type Job } from '../support/growth';
import { sendLoad, type Post } from '../support/load';
import { approvalOf, csvOf, manyOrders, ORDER_FIELDS } from '../support/orders';

const [FEW, MANY] = [10_000, Number(process.env.BENCH_DOCUMENTS ?? 1_000_000)];
const IN_A_FILE = 100_000;

/** Of the orders of the one driver, of a page, and of a round of approvals. */
const HUNDRED = 100;

/** Work that has to read every document may take twice as long for each. */
const LINEAR = FLAT * (MANY / FEW);

const INDEXED = ['reference', 'due'];

const TYPE = {
  ...BULK_TYPE,
  fields: [
    ...ORDER_FIELDS.map((field) => ({ ...field, indexed: INDEXED.includes(field.name) })),
    { name: 'driver', type: 'user' },
  ],
  accessGroups: [
    ...BULK_TYPE.accessGroups,
    { name: 'driver', members: ['field:driver'], grants: [{ view: '*' }] },
  ],
};

interface Site extends Docket {
  readonly user: Client;
  /** Of a driver, who sees only their own orders. */
  readonly device: Device;
  readonly driven: string[];
  /** Not yet sent, and spread over all the orders. */
  readonly approvals: Post[];
}

async function fill(docket: Docket, count: number): Promise<number> {
  let milliseconds = 0;
  for (let first = 0; first < count; first += IN_A_FILE) {
    const size = Math.min(IN_A_FILE, count - first);
    milliseconds += await importOrders(docket, size, csvOf(manyOrders(size, first)));
  }
  return milliseconds;
}

async function siteOn(docket: Docket, count: number): Promise<Site> {
  const step = Math.floor(count / (MAX_ROUNDS * HUNDRED));
  const spread = await stored<string>(docket, `SELECT id FROM documents WHERE seq % ${step} = 0`);
  await addUsers(docket, ['dirk']);
  const own = manyOrders(HUNDRED, count).map((values) => ({ ...values, driver: 'dirk' }));
  await createDocuments(docket, 'order', own);
  const newest = `SELECT id FROM documents WHERE type = 'order' ORDER BY seq DESC LIMIT ${HUNDRED}`;
  const [device, driven] = [await enrol(docket, 'dirk'), await stored<string>(docket, newest)];
  await device.pull('wholes');
  const user = new Client(docket.url, docket.token);
  return { ...docket, user, device, driven, approvals: spread.map(approvalOf) };
}

function page(work: string, bound: number, query: Record<string, string>, size = 50): Job<Site> {
  const path = `/documents/order?${new URLSearchParams({ limit: '50', ...query })}`;
  const act: Job<Site>['act'] = async ({ user }) =>
    assert.equal((await user.call('GET', path)).documents.length, size);
  return { work, bound, act };
}

const JOBS: Job<Site>[] = [
  {
    work: 'a pull of 100 changes',
    bound: FLAT,
    prepare(site, round) {
      const edit = { method: 'PATCH', body: { fields: { parcels: HUNDRED + round } } } as const;
      const posts = site.driven.map((id) => ({ ...edit, path: `/api/documents/order/${id}` }));
      return sendLoad(site, { token: site.token, posts, connections: 32 });
    },
    act: async ({ device }) => assert.equal(await device.pull('wholes'), HUNDRED),
  },
  {
    work: 'a first pull of 100 orders',
    bound: FLAT,
    act: async ({ device }) => assert.equal(await device.blank().pull('wholes'), HUNDRED),
  },
  {
    work: '100 approvals',
    bound: FLAT,
    act: (site) =>
      sendLoad(site, { ...site, posts: site.approvals.splice(0, HUNDRED), connections: 32 }),
  },
  page('a page by status', FLAT, { filter: 'status = "approved"' }),
  page('a page by user field', FLAT, { filter: 'driver = "dirk"' }),
  page('a page by a value that 1% have', FLAT, { filter: 'city = "City 7"' }),
  page('a page by a rare value, indexed', FLAT, { filter: 'reference = "PO-0000007"' }, 1),
  page('a page by a rare value, not indexed', FLAT, { filter: 'customer = "Nobody"' }, 0),
  page('a page sorted by a date, indexed', FLAT, { sort: '-due' }),
  page('a page sorted by an amount, not indexed', LINEAR, { sort: '-amount' }),
];

export const scale: Row = async () => {
  const [small, large] = [await startDocket([TYPE]), await startDocket([TYPE])];
  await fill(small, FEW);
  const figures: Figure[] = await besideReader(large, 'import', MANY, fill);
  const sites = [await siteOn(small, FEW), await siteOn(large, MANY)] as const;
  figures.push(...(await growthOf(JOBS, sites, serverCpu)));

  const left = await countStored(
    large,
    "documents WHERE type = 'order' AND deleted = 0 AND status = 'submitted'",
  );
  figures.push(...(await besideReader(large, 'bulk action', left, approveInBulk)));
  figures.push(limited('server memory, peak', (await large.usage()).peakMegabytes, 300, ' MB'));
  return figures.map((figure) => ({ ...figure, work: `At ${amount(MANY)}: ${figure.work}` }));
};
