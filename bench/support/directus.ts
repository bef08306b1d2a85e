import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { freePort } from '../../server/store/testing/postgres';
import type { Reply } from '../../server/testing/client';
import { PASSWORD } from './docket';
import { AMOUNT_LIMIT } from './orders';
import { installNode, installPeer, type Runtime } from './peers';
import { scratchFolder } from './scratch';
import { startService, type Service } from './service';

/** Version 12 cannot turn its telemetry off. */
const PACKAGE = 'directus@11.17.4';

const TOKENS = { admin: 'the-admin', user: 'the-user' };

const SETTINGS = {
  HOST: '127.0.0.1',
  TELEMETRY: 'false',
  SERVE_APP: 'false',
  PRESSURE_LIMITER_ENABLED: 'false',
  LOG_LEVEL: 'error',
  DB_CLIENT: 'sqlite3',
  SECRET: PASSWORD.repeat(2),
  ADMIN_EMAIL: 'admin@example.com',
  ADMIN_PASSWORD: PASSWORD,
  ADMIN_TOKEN: TOKENS.admin,
};

const COLUMNS = {
  reference: 'string',
  customer: 'string',
  city: 'string',
  amount: 'decimal',
  parcels: 'integer',
  due: 'date',
  urgent: 'boolean',
  notes: 'text',
  approvedBy: 'string',
};

const COLLECTION = {
  collection: 'orders',
  schema: {},
  meta: { accountability: 'all' },
  fields: [
    { field: 'id', type: 'integer', schema: { is_primary_key: true, has_auto_increment: true } },
    { field: 'status', type: 'string', schema: { default_value: 'submitted' } },
    { field: 'approvedAt', type: 'timestamp', meta: { special: ['date-updated'] }, schema: {} },
    ...Object.entries(COLUMNS).map(([field, type]) => ({ field, type })),
  ],
};

const APPROVABLE = { status: { _eq: 'submitted' }, amount: { _lte: AMOUNT_LIMIT } };

/** The operations of the flow, by type and in order. */
const OPERATIONS = {
  'item-read': { collection: 'orders', key: '{{$trigger.keys}}' },
  condition: { filter: { $last: APPROVABLE } },
  transform: { json: { status: 'approved', approvedBy: '{{$accountability.user}}' } },
};

/** A running Directus with a collection of orders, and a user who is not an admin. */
export interface Directus extends Service {
  readonly data: string;
  readonly token: string;
  /** As that user. It throws unless the request is accepted. */
  call(method: string, path: string, body?: unknown): Promise<Reply['body']>;
  /** While it is active, the flow checks and completes every update of an order. */
  setFlow(status: 'active' | 'inactive'): Promise<unknown>;
  /** Starts it again on the same data, once it has stopped. */
  launch(): Promise<Service>;
}

/** Gives the script of its command line, which unlike `directus` itself checks for no update. */
function install(node: Runtime): string {
  const folder = installPeer([PACKAGE], node);
  const modules = join(folder, 'node_modules');
  if (!existsSync(join(modules, 'sqlite3/build/Release/node_sqlite3.node'))) {
    console.error('Compiling SQLite for Directus…');
    const env = { ...node.env, npm_config_build_from_source: 'true' };
    execFileSync('npm', ['rebuild', '--prefix', folder, 'sqlite3'], { env });
  }
  // Directus loads this native module at its start, and uses it only for scripts.
  writeFileSync(join(modules, 'isolated-vm/isolated-vm.js'), 'module.exports = {};');
  return join(modules, '@directus/api/dist/cli/run.js');
}

function callerAt(url: string, token: string): Directus['call'] {
  const headers = {
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
    connection: 'close',
  };
  return async (method, path, body) => {
    const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    assert(response.ok, `Directus answered ${method} ${path} with ${text}`);
    return JSON.parse(text).data;
  };
}

/** Gives the path of the flow. */
async function setUp(admin: Directus['call']): Promise<string> {
  await admin('POST', '/collections', COLLECTION);
  const permissions = ['create', 'read', 'update'].map((action) => ({
    collection: 'orders',
    action,
    fields: ['*'],
  }));
  const policy = await admin('POST', '/policies', { name: 'staff', permissions });
  const policies = [{ policy: policy.id }];
  await admin('POST', '/users', { email: 'ada@example.com', token: TOKENS.user, policies });

  const flow = await admin('POST', '/flows', {
    name: 'Approve',
    status: 'inactive',
    trigger: 'event',
    accountability: null,
    options: { type: 'filter', scope: ['items.update'], collections: ['orders'], return: '$last' },
  });
  let next: string | null = null;
  for (const [type, options] of Object.entries(OPERATIONS).reverse()) {
    const place = { flow: flow.id, key: type.replace('-', '_'), position_x: 0, position_y: 0 };
    next = (await admin('POST', '/operations', { ...place, type, options, resolve: next })).id;
  }
  await admin('PATCH', `/flows/${flow.id}`, { operation: next });
  return `/flows/${flow.id}`;
}

export async function startDirectus(): Promise<Directus> {
  const node = installNode(22);
  const [script, data, port] = [install(node), scratchFolder(), await freePort()];
  const [url, file] = [`http://127.0.0.1:${port}`, join(data, 'docket.sqlite')];
  const env = { ...SETTINGS, HOME: data, PORT: String(port), DB_FILENAME: file };
  for (const name of ['uploads', 'extensions']) mkdirSync(join(data, name));
  const database = new Sqlite(file);
  database.pragma('journal_mode = WAL');
  database.close();
  execFileSync(node.execPath, [script, 'bootstrap'], { cwd: data, env });

  const launch = (): Promise<Service> =>
    startService(script, ['start'], env, { cwd: data, execPath: node.execPath, url });
  const service = await launch();
  const admin = callerAt(url, TOKENS.admin);
  const flow = await setUp(admin);
  const setFlow: Directus['setFlow'] = (status) => admin('PATCH', flow, { status });
  return {
    ...service,
    data,
    token: TOKENS.user,
    call: callerAt(url, TOKENS.user),
    setFlow,
    launch,
  };
}
