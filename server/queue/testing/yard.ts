import { startTestServer, type TestOptions } from '../../testing/server';

export const HOUR = 3_600_000;

export const count = { rule: 'setField', field: 'count', value: 'F["count"] + 1' };

export function writeNote(text: string) {
  return { rule: 'createDocument', type: 'note', fields: { text } };
}

/** Jobs that their creators own and that managers see, and notes for rules to write. */
export function yardApp({ job = {}, ...file }: Record<string, unknown> = {}) {
  const type = {
    name: 'job',
    create: ['staff', 'managers'],
    fields: [
      { name: 'title', type: 'text' },
      { name: 'count', type: 'integer', default: 0 },
      { name: 'due', type: 'date' },
      { name: 'startsAt', type: 'datetime' },
    ],
    statuses: ['open', 'submitted', 'done', 'broken'].map((name) => ({ name })),
    accessGroups: [
      { name: 'owner', members: ['creator'], grants: [{ edit: '*', delete: true }] },
      { name: 'manager', members: ['group:managers'], grants: [{ edit: '*' }] },
    ],
    ...(job as object),
  };
  const note = { name: 'note', fields: [{ name: 'text', type: 'text' }] };
  return { format: 1, userGroups: ['staff', 'managers'], types: [type, note], ...file };
}

interface YardOptions extends TestOptions {
  /** Where the clock stands. It moves only when the test moves it. */
  readonly at?: string;
  readonly peer?: { host: string };
}

export async function openYard(file = {}, { at, peer, ...options }: YardOptions = {}) {
  const clock = { now: Date.parse(at ?? '2027-03-01T12:00Z') };
  const server = await startTestServer({
    app: yardApp(file),
    users: { ann: ['staff'], bob: ['staff'], mia: ['managers'] },
    now: () => clock.now,
    reach: { allowHosts: peer && [peer.host] },
    ...options,
  });
  const { admin } = server;

  return {
    server,
    admin,
    clock,
    /** To an instant, or by a number of hours. */
    async moveClock(to: string | number) {
      clock.now = typeof to === 'string' ? Date.parse(to) : clock.now + to * HOUR;
      await server.settle();
    },
    /** These three wait for the queue first. Runs come oldest first. */
    async runs(query = '') {
      await server.settle();
      return (await admin.call('GET', `/runs?limit=1000&${query}`)).runs.reverse();
    },
    async notes() {
      await server.settle();
      return (await admin.list('note')).map(({ fields }) => fields.text).sort();
    },
    async counts() {
      await server.settle();
      return (await admin.list('job')).map(({ fields }) => fields.count);
    },
    detail: ({ id }: { id: string }) => admin.call('GET', `/runs/${id}`),
    start: (name: string, parameters = {}) =>
      admin.call('POST', `/processes/${name}/runs`, { parameters }),
    emit: (type: string, info = {}) => admin.call('POST', '/events', { type, info }),
  };
}
