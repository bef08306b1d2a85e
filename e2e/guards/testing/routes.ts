import { PASSWORD } from '../../../server/testing/server';
import { forAdmins } from './admin-routes';
import { bare, BYTES, each } from './rows';

/**
 * Every route, by whom it is for, with the requests to try on it. A request has the values for the
 * path, and may have a `query` and a `body`.
 */
export function routeTable(scene) {
  return {
    anyone: forAnyone(),
    visitors: forVisitorsToo(scene),
    admins: forAdmins(scene),
    users: { ...onDocuments(scene), ...onOwnThings(scene) },
  };
}

function forAnyone() {
  const token = 'guess';
  return {
    ...bare(
      'GET /health',
      'GET /health/live',
      'GET /openapi.json',
      'GET /setup',
      'GET /login',
      'GET /samples',
    ),
    ...each([{ body: { token, password: PASSWORD } }], 'POST /setup', 'POST /reset'),
    ...each([{ body: { token } }], 'POST /reset/preview', 'POST /enrol/preview', 'POST /enrol'),
    ...each([{ body: { username: 'spare' } }], 'POST /reset/email', 'POST /provider/begin'),
    'POST /login': [{ body: { username: 'deactivated', password: PASSWORD } }],
    'POST /provider/finish': [{ body: { ticket: token, response: 'code=1' } }],
    'POST /webhooks/{name}': [{ name: 'bank', body: {} }],
  };
}

function forVisitorsToo({ paper, contract }) {
  const files = [paper, contract].map(({ hash }) => ({ hash }));
  return {
    ...bare('GET /visit'),
    ...each(files, 'GET /uploads/{hash}', 'GET /files/{hash}/state'),
    'GET /files/{hash}': files.map((file) => ({ ...file, query: { name: 'a.txt' } })),
    'PUT /uploads/{hash}': [
      { hash: contract.hash, query: { size: contract.size, offset: 0 }, body: '' },
    ],
    'POST /files': [{ query: { name: 'a.txt' }, body: BYTES }],
    'POST /visit': ['finish', 'stumble', 'compute'].map((action) => ({
      body: { action, seenVersion: 1 },
    })),
  };
}

function onDocuments({ job, safe, contract, visit, bulk, held }) {
  const documents = [job, safe].map(({ type, id }) => ({ type, id }));
  const ofJob = documents[0];
  const types = [{ type: 'job' }, { type: 'safe' }];
  const all = (more) => documents.map((it) => ({ ...it, ...more }));
  const formats = (...names) => names.flatMap((format) => all({ query: { format } }));
  const sorted = ['margin', '-margin', '-echo', '-plan', '-notes'].map((sort) => ({
    sort,
    limit: 1,
    count: true,
  }));
  const receive = {
    action: 'update',
    item: { title: 'Second', margin: 'New' },
    previous: { margin: 'Old' },
  };
  return {
    'GET /documents/{type}': [
      ...all({ query: { meta: true, search: 'z', filter: 'title <> "x"' } }),
      ...sorted.map((query) => ({ type: 'job', query })),
    ],
    'GET /documents/{type}/{id}': [...all({ query: { meta: true } }), { type: 'job', id: safe.id }],
    ...each(
      documents,
      'GET /documents/{type}/{id}/history',
      'GET /documents/{type}/{id}/comments',
      'GET /documents/{type}/{id}/visitors',
    ),
    'GET /documents/{type}/{id}/reports/{name}': formats('pdf', 'docx', 'xlsx', 'html').map(
      (it) => ({ ...it, name: 'default' }),
    ),
    'GET /export/{type}': [...formats('csv', 'xlsx'), { type: 'job', query: { runs: bulk.id } }],
    'POST /export/{type}': types.map((it) => ({
      ...it,
      body: { ids: [job.id, safe.id], search: 'z' },
    })),
    'POST /documents/{type}': [
      { title: 'New', notes: 'Long' },
      { safe: safe.id },
      { papers: [{ ...contract, name: 'a' }] },
    ].map((fields) => ({ type: 'job', body: { fields } })),
    'PATCH /documents/{type}/{id}': [
      ...all({ query: { meta: true }, body: { fields: {} } }),
      { ...ofJob, body: { fields: { margin: 'New' }, base: { margin: 'Old' } } },
      {
        ...ofJob,
        body: {
          fields: { items: [] },
          base: { items: job.fields.items.map(({ _id }) => ({ _id, text: 'Old' })) },
        },
      },
    ],
    'POST /documents/{type}/{id}/actions/{name}': ['finish', 'stumble', 'call', 'compute'].map(
      (name) => ({ ...ofJob, name, body: { seenVersion: 1, answers: { sure: true } } }),
    ),
    'POST /documents/{type}/{id}/comments': all({ body: { text: 'Seen' } }),
    'POST /bulk/{type}/{name}': [{ filter: 'title <> "x"' }, { ids: [job.id, safe.id] }].map(
      (body) => ({ type: 'job', name: 'stumbleAll', body }),
    ),
    'POST /receive/{type}': [{ type: 'job', query: { key: 'title' }, body: receive }],
    'POST /import/{type}': [
      { type: 'job', query: { key: 'title' }, body: 'title,count\nSecond,1\n' },
    ],
    'POST /imports': [{ body: BYTES }],
    'PUT /imports/{id}': [{ id: held.id, body: { type: 'job', preview: true, key: 'title' } }],
    ...each(
      [{ id: held.id }],
      'GET /imports/{id}',
      'GET /imports/{id}/refused',
      'POST /imports/{id}/cancel',
      'DELETE /imports/{id}',
    ),
    ...each([{ id: 'entry' }], 'POST /inbox/{id}/apply', 'POST /inbox/{id}/discard'),
    'DELETE /documents/{type}/{id}/visitors/{visitor}': [{ ...ofJob, visitor: visit.id }],
    'DELETE /documents/{type}/{id}': documents,
  };
}

function onOwnThings({ peer, filter, run, bulk }) {
  const runs = [run, bulk].map(({ id }) => ({ id, query: {} }));
  return {
    ...bare(
      'GET /me',
      'GET /tokens',
      'GET /me/sign-ins',
      'GET /inbox',
      'GET /notifications',
      'GET /saved-filters',
      'GET /push/key',
      'DELETE /push/subscription',
      'POST /logout',
    ),
    ...each(
      [{ id: 'mine' }],
      'DELETE /tokens/{id}',
      'DELETE /me/sign-ins/{id}',
      'DELETE /saved-filters/{id}',
    ),
    'GET /runs/{id}': runs.map((it) => ({ ...it, query: { from: 0 } })),
    'POST /runs/{id}/cancel': runs,
    'PUT /me/password': [{ body: { current: PASSWORD, password: PASSWORD } }],
    'POST /provider/connect': [{ body: { current: PASSWORD } }],
    'POST /devices/{username}/{id}/sign-out': [
      { username: 'spare', id: 'tablet', body: { commands: 1, drafts: 0, files: 0 } },
    ],
    'POST /tokens': [{ body: { name: 'Robot' } }],
    'POST /notifications/read': [{ body: { ids: [1] } }],
    'PUT /saved-filters/{id}': [{ id: 'other', body: { ...filter, name: 'Other' } }],
    'PUT /push/subscription': [
      { body: { endpoint: `${peer.url}/push`, keys: { p256dh: 'a', auth: 'b' } } },
    ],
  };
}

/** Reading comes both before and after the writes, and what ends things comes last. */
export function requestsIn(table) {
  const all = Object.entries(table).flatMap(([access, routes]) =>
    Object.entries(routes).flatMap(([route, requests]) =>
      requests.map((values) => ({ access, route, method: route.split(' ')[0], values })),
    ),
  );
  const reads = all.filter(({ method }) => method === 'GET');
  const ends = all.filter(({ method }) => method === 'DELETE');
  const logout = all.filter(({ route }) => route === 'POST /logout');
  const writes = all.filter((it) => ![...reads, ...ends, ...logout].includes(it));
  return [...reads, ...writes, ...reads, ...ends, ...logout];
}

export function addressOf(route, { query = {}, ...values }) {
  // No address can hold a lone surrogate, but it can hold the bytes that would spell one.
  const encoded = (value) =>
    String(value).split('\ud800').map(encodeURIComponent).join('%ED%A0%80');
  const path = route.split(' ')[1].replace(/\{(\w+)\}/g, (_all, name) => encoded(values[name]));
  return `${path}?${Object.entries(query)
    .map(([name, it]) => `${name}=${encoded(it)}`)
    .join('&')}`;
}
