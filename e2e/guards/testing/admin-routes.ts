import { hash } from 'node:crypto';
import { PASSWORD } from '../../../server/testing/server';
import { bare, BYTES, each } from './rows';

const HASH = hash('sha256', BYTES);

export function forAdmins(scene) {
  return { ...onAccounts(scene), ...onAutomation(scene), ...onData(scene) };
}

function onAccounts({ peer, job }) {
  const username = 'spare';
  const person = {
    displayName: 'Kim',
    email: 'kim@example.test',
    groups: ['staff'],
    password: PASSWORD,
  };
  const edit = {
    kind: 'edit',
    type: 'job',
    document: job.id,
    fields: { title: 'Rescued' },
    title: 'Job',
  };
  return {
    ...bare('GET /users', 'GET /devices', 'GET /provider', 'DELETE /provider', 'GET /audit/acts'),
    ...each(
      [{ username }],
      'GET /users/{username}/sign-ins',
      'POST /users/{username}/reset',
      'DELETE /users/{username}/identity',
    ),
    ...each(
      [{ username, id: 'tablet' }],
      'DELETE /users/{username}/sign-ins/{id}',
      'POST /devices/{username}/{id}/revoke',
      'DELETE /devices/{username}/{id}',
    ),
    'GET /audit': [{}, { query: { name: 'admin', act: 'Signed in', limit: 5, cursor: 9 } }],
    'POST /users': [{ body: { username: 'kim', ...person } }],
    'PATCH /users/{username}': [{ username, body: person }],
    'POST /users/import': [{ body: 'username,displayName\nlee,Lee\n' }],
    'POST /enrolments': [{ body: { username, name: 'Tablet' } }],
    'PUT /provider': [{ body: { label: 'Work', issuer: `${peer.url}/realm`, clientId: 'docket' } }],
    'POST /rescue/{username}/commands': [
      { username, body: { device: 'tablet', command: { id: 'rescued', ...edit } } },
    ],
    'POST /rescue/{username}/drafts': [{ username, body: { device: 'tablet', draft: edit } }],
    'PUT /rescue/{username}/files/{hash}': [
      { username, hash: HASH, query: { size: BYTES.length }, body: BYTES },
    ],
  };
}

function onAutomation({ app, job, mail, run }) {
  const [connection, trigger] = [app.connections[0], app.sqlTriggers[0]];
  const feed = [{ name: 'feed' }];
  return {
    ...bare(
      'GET /queue',
      'GET /secrets',
      'GET /mail',
      'DELETE /mail',
      'GET /sources',
      'GET /sql-triggers',
    ),
    ...each([{}, { query: { limit: 5, cursor: 9 } }], 'GET /outbox', 'GET /sql-requests'),
    'GET /schedules': [{ query: { count: 1 } }],
    'GET /runs': [{}, { query: { name: 'nightly', document: job.id, cursor: 9 } }],
    'POST /runs/{id}/retry': [{ id: run.id }],
    'POST /events': [{ body: { type: 'payment', info: { payer: 'Kim' } } }],
    'POST /processes/{name}/runs': [{ name: 'nightly', body: { parameters: { text: 'Now' } } }],
    ...each([{ body: { process: 'nightly' } }], 'POST /queue/hold', 'POST /queue/resume'),
    'POST /test': ['call', 'compute'].map((name) => ({
      body: { kind: 'action', type: 'job', name, document: job.id },
    })),
    'PUT /secrets/{name}': [{ name: 'other', body: { value: 'Hush' } }],
    'DELETE /secrets/{name}': [{ name: 'key' }],
    'PUT /mail': [{ body: mail }],
    'POST /mail/test': [{ body: { to: 'kim@example.test' } }],
    'POST /sources/preview': [{ body: { connector: app.sources[0].connector, limit: 5 } }],
    'POST /sources/{name}/crawls': [{ name: 'feed', body: { parameters: {} } }],
    'POST /sources/{name}/failures/retry': [{ name: 'feed', body: { keys: ['fed'] } }],
    ...each(
      [{ name: 'feed', query: { cursor: 'a' } }],
      'GET /sources/{name}/failures',
      'GET /sources/{name}/deletions',
    ),
    ...each(
      feed,
      'POST /sources/{name}/deletions/approve',
      'POST /sources/{name}/deletions/reject',
    ),
    'POST /connections/schema': [{ body: { connection, table: 'orders' } }],
    'POST /connections/preview': [{ body: { connection, trigger } }],
    ...each(
      [{ name: 'order' }],
      ...['enable', 'check', 'repair', 'disable'].map(
        (verb) => `POST /sql-triggers/{name}/${verb}`,
      ),
      'DELETE /sql-triggers/{name}',
    ),
  };
}

function onData({ app }) {
  return {
    ...bare(
      'GET /app',
      'GET /app/versions',
      'GET /backups',
      'POST /backups',
      'GET /export',
      'GET /restore',
      'GET /restore/strays',
      'DELETE /restore/strays',
    ),
    ...bare(
      ...['resume', 'runs/release', 'runs/drop', 'replays/apply'].map(
        (it) => `POST /restore/${it}`,
      ),
    ),
    'POST /restore/replays/{id}/apply': [{ id: 'entry' }],
    'GET /app/versions/{version}': [{ version: 1 }],
    'GET /app/usage/{type}': [{ type: 'job', query: { fields: 'margin' } }],
    'PUT /app': [{ body: { ...app, label: 'Jobs' } }],
    'POST /samples/{name}': [{ name: 'none' }],
    'POST /reports/assets/{kind}': [{ kind: 'logo', query: { name: 'a.png' }, body: BYTES }],
  };
}
