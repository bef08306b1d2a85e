// The least that an approval can cost on Docket's own libraries: the same work, written by hand.
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import Fastify from 'fastify';
import { AMOUNT_LIMIT, orderValues } from './orders';

interface Approval {
  readonly id: string;
  readonly user: string;
  answer(status: number, body: unknown): void;
}

const [folder = '', count, token] = process.argv.slice(2);
const approvers = new Map([[`Bearer ${token}`, 'ada']]);

const database = new Sqlite(join(folder, 'docket.sqlite'));
database.pragma('journal_mode = WAL');
database.pragma('synchronous = FULL');
database.exec(`
  CREATE TABLE orders (id TEXT PRIMARY KEY, status TEXT, version INTEGER, fields TEXT);
  CREATE TABLE history (document TEXT, version INTEGER, entry TEXT, PRIMARY KEY (document, version))`);

const insert = database.prepare(`INSERT INTO orders VALUES (?, 'submitted', 1, ?)`);
const select = database.prepare<[string], { status: string; version: number; fields: string }>(
  'SELECT status, version, fields FROM orders WHERE id = ?',
);
const update = database.prepare(
  `UPDATE orders SET status = 'approved', version = ?, fields = ? WHERE id = ?`,
);
const record = database.prepare('INSERT INTO history VALUES (?, ?, ?)');

function approve({ id, user }: Approval): [status: number, body: unknown] {
  const order = select.get(id);
  if (order?.status !== 'submitted') return [409, { error: 'status' }];
  const before = JSON.parse(order.fields);
  if (Number(before.amount) > AMOUNT_LIMIT) return [409, { error: 'amount' }];

  const changes = { approvedBy: user, approvedAt: new Date().toISOString() };
  const [version, fields] = [order.version + 1, { ...before, ...changes }];
  update.run(version, JSON.stringify(fields), id);
  record.run(id, version, JSON.stringify({ user, status: [order.status, 'approved'], changes }));
  return [200, { id, status: 'approved', version, fields }];
}

const waiting: Approval[] = [];
const approveAll = database.transaction((batch: Approval[]) =>
  batch.map((approval) => ({ approval, result: approve(approval) })),
);

function commit(): void {
  for (const { approval, result } of approveAll(waiting.splice(0))) approval.answer(...result);
}

database.transaction(() => {
  for (let index = 0; index < Number(count); index += 1) {
    insert.run(String(index), JSON.stringify(orderValues(index)));
  }
})();

const http = Fastify();
http.post<{ Params: { id: string } }>('/orders/:id/approve', ({ headers, params }, reply) => {
  const answer: Approval['answer'] = (status, body) => void reply.code(status).send(body);
  const user = approvers.get(headers.authorization ?? '');
  if (!user) answer(401, { error: 'token' });
  else if (waiting.push({ id: params.id, user, answer }) === 1) setImmediate(commit);
});
console.log(await http.listen({ host: '127.0.0.1', port: 0 }));
