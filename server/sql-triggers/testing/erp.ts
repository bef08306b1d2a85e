import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished } from 'vitest';

export const ORDERS = 'CREATE TABLE orders (id INTEGER PRIMARY KEY, item VARCHAR(99))';

const NOTE = {
  name: 'note',
  fields: [
    { name: 'text', type: 'text' },
    { name: 'number', type: 'sequence' },
  ],
};

const NEW_ORDER = {
  ...{ name: 'newOrder', connection: 'erp', table: 'orders', on: ['insert'], process: 'take' },
  parameters: { id: 'id', item: 'item', what: '$operation' },
};

/** Each change of `orders` becomes a note such as "insert 1 Pump". Triggers say only what differs. */
export function appWith(...triggers) {
  const text = 'TRIM(V["what"] & " " & V["id"] & " " & V["item"])';
  const sqlTriggers = triggers.map((trigger) => ({ ...NEW_ORDER, ...trigger }));
  const given = [NEW_ORDER, ...sqlTriggers].flatMap((it) => Object.keys(it.parameters));
  const rules = [{ rule: 'createDocument', type: 'note', fields: { text } }];
  const processes = [{ name: 'take', parameters: [...new Set(given)], rules }];
  return { types: [NOTE], processes, sqlTriggers };
}

export const eventually = (read) => expect.poll(read, { timeout: 90_000, interval: 50 });

/** Resolves with the notes, in the order of their making, once all that is staged has run. */
export async function notesAfterAll({ server, run }) {
  await eventually(() => run('SELECT id FROM docket_staging LIMIT 1')).toEqual([]);
  await server.settle();
  return (await server.admin.list('note', { sort: 'number' })).map(({ fields }) => fields.text);
}

export const overview = (server) => server.admin.call('GET', '/sql-triggers');
export const statusOf = async (server) => (await overview(server)).triggers[0];
export const tell = (server, verb) => server.admin.call('POST', `/sql-triggers/newOrder/${verb}`);

export async function requestsOf(server, query = '') {
  return (await server.admin.call('GET', `/sql-requests?${query}`)).requests.reverse();
}

/** A way to a test's database that can be cut. */
export async function startLine(address) {
  const url = new URL(address);
  const { port } = url;
  const sockets = new Set();
  let isCut = false;
  const relay = createServer((near) => {
    if (isCut) return near.destroy();
    const far = connect(Number(port), '127.0.0.1');
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on('error', () => to.destroy()).pipe(to);
    }
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  function cut() {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  }
  onTestFinished(() => (cut(), void relay.close()));
  url.port = relay.address().port;
  return { address: url.href, cut, mend: () => (isCut = false) };
}
