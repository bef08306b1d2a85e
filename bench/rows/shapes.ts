import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { Values } from '#shared/model/document';
import { Client } from '../../server/testing/client';
import type { Row } from '../row';
import { addUsers, connectedDevices, type Device } from '../support/devices';
import { appOf, createDocuments, startDocket, stored, type Docket } from '../support/docket';
import { FLAT, growthOf, serverCpu, TENFOLD, type Job } from '../support/growth';
import { sendLoad } from '../support/load';

/** What the small site has. The large one has ten times as much of each. */
const SMALL = { fields: 30, depth: 6, users: 500 };

const [REQUESTS, CONNECTIONS, DEVICES] = [320, 32, 50];

const VALUES = {
  text: 'Some words',
  integer: 12,
  decimal: '3.50',
  date: '2030-01-01',
  boolean: true,
};
const KINDS = Object.entries(VALUES);

const COUNT = { rule: 'setField', field: 'count', value: 'F["count"] + 1' };

interface Site extends Docket {
  readonly times: number;
  readonly devices: Device[];
}

function typeOf(name: string, rules: object[], fields: object[] = []): object {
  return {
    name,
    create: ['staff'],
    fields: [{ name: 'count', type: 'integer', default: '0' }, ...fields],
    statuses: [{ name: 'open' }],
    accessGroups: [{ name: 'staff', members: ['creator'], grants: [{ edit: '*' }] }],
    actions: [{ name: 'count', from: { open: ['staff'] }, rules }],
  };
}

/** Every level tests a field and sets a variable. The innermost counts. */
function nested(depth: number): object[] {
  if (depth === 0) return [COUNT];
  const remember = { rule: 'setVariable', name: `level${depth}`, value: `F["count"] + ${depth}` };
  const then = [remember, ...nested(depth - 1)];
  return [{ rule: 'if', condition: `F["count"] > -${depth}`, then, else: [remember] }];
}

function columns(times: number): { name: string; type: string; value: Values[string] }[] {
  const rounds = Array.from({ length: (SMALL.fields * times) / KINDS.length }, (_, round) => round);
  return rounds.flatMap((round) =>
    KINDS.map(([type, value]) => ({ name: type + round, type, value })),
  );
}

function typesOf(times: number): object[] {
  const fields = columns(times).map(({ name, type }) => ({ name, type }));
  return [
    typeOf('plain', [COUNT]),
    typeOf('wide', [COUNT], fields),
    typeOf('deep', nested(SMALL.depth * times)),
  ];
}

function createWide(site: Docket, times: number, count: number): Promise<unknown> {
  const values = Object.fromEntries(columns(times).map(({ name, value }) => [name, value]));
  return createDocuments(site, 'wide', Array(count).fill(values));
}

/** Runs the action on so many documents of a type, and checks that each run has counted. */
function counting(
  work: string,
  bound: number,
  type: string,
  spread: (site: Site) => number = () => CONNECTIONS,
): Job<Site> {
  const sum = `SELECT SUM(fields ->> 'count') FROM documents WHERE type = '${type}'`;
  let [ids, before]: [string[], number] = [[], 0];
  return {
    work,
    bound,
    async prepare(site) {
      ids = await stored(
        site,
        `SELECT id FROM documents WHERE type = '${type}' LIMIT ${spread(site)}`,
      );
      before = Number(await stored(site, sum));
    },
    act(site) {
      const posts = Array.from({ length: REQUESTS }, (_, index) => ({
        path: `/api/documents/${type}/${ids[index % ids.length]}/actions/count`,
      }));
      return sendLoad(site, { token: site.token, posts, connections: CONNECTIONS });
    },
    check: async (site) => assert.equal(Number(await stored(site, sum)), before + REQUESTS),
  };
}

const JOBS: Job<Site>[] = [
  counting('300 fields: 320 actions', TENFOLD, 'wide'),
  {
    work: '300 fields: 100 creates',
    bound: TENFOLD,
    act: (site) => createWide(site, site.times, 100),
  },
  {
    work: '300 fields: a page of 100',
    bound: TENFOLD,
    async act({ url, token }) {
      const { documents } = await new Client(url, token).call('GET', '/documents/wide');
      assert.equal(documents.length, 100);
    },
  },
  counting('Rules 60 deep: 320 actions', TENFOLD, 'deep'),
  {
    work: '300 fields and rules 60 deep: publishing',
    bound: TENFOLD,
    act: ({ admin, times }) => admin.publish({ ...appOf(typesOf(times)), label: randomUUID() }),
  },
  counting('5,000 users: 320 actions', FLAT, 'plain'),
  counting('32 connections on one document: 320 actions', FLAT, 'plain', ({ times }) =>
    times === 1 ? CONNECTIONS : 1,
  ),
  {
    work: '5,000 users: listing them',
    bound: TENFOLD,
    async act({ admin, times }) {
      assert((await admin.call('GET', '/users')).users.length > SMALL.users * times);
    },
  },
];

const WITH_DEVICES: Job<Site>[] = [
  {
    work: '5,000 users: 50 idle devices reconnect',
    bound: FLAT,
    prepare: async ({ devices }) => devices.forEach((device) => device.disconnect()),
    act: ({ devices }) => Promise.all(devices.map((device) => device.connect())),
  },
  {
    work: '5,000 users: a new name, until 50 devices have it',
    bound: TENFOLD,
    act({ admin, devices }, round) {
      const heard = devices.map((device) => device.until(({ people }) => people !== undefined));
      return Promise.all([
        ...heard,
        admin.call('PATCH', '/users/user0', { displayName: `Name ${round}` }),
      ]);
    },
  },
];

async function openSite(times: number): Promise<Site> {
  const docket = await startDocket(typesOf(times));
  await addUsers(
    docket,
    Array.from({ length: SMALL.users * times }, (_, index) => `user${index}`),
  );
  await createWide(docket, times, CONNECTIONS);
  for (const type of ['plain', 'deep']) {
    await createDocuments(docket, type, Array(CONNECTIONS).fill({}));
  }
  return { ...docket, times, devices: [] };
}

export const shapes: Row = async () => {
  const sites = [await openSite(1), await openSite(10)] as const;
  const figures = await growthOf(JOBS, sites, serverCpu);
  for (const site of sites) site.devices.push(...(await connectedDevices(site, DEVICES)));
  return [...figures, ...(await growthOf(WITH_DEVICES, sites, serverCpu))];
};
