import { beforeAll, onTestFinished } from 'vitest';
import { startTestServer } from '../../testing/server';
import { sessionAt, startDatabase } from './databases';

/**
 * Keeps a database server of that kind for the enclosing suite. The result gives a test an empty
 * database there, and a Docket whose app has it as the connection `erp`.
 */
export function useOtherSystem(kind) {
  let host;
  beforeAll(async () => {
    host = await startDatabase(kind);
    return () => host.close();
  });

  return async function setUp(options = {}) {
    const address = await host.createDatabase();
    const base = { format: 1, connections: [{ name: 'erp', kind, secret: 'erp' }] };
    const server = await startTestServer({ ...options, app: { ...base, ...options.app } });
    const setAddress = (value) => server.admin.call('PUT', '/secrets/erp', { value });
    const publish = (app) => server.admin.publish({ ...base, ...app });
    async function openSession(at = address) {
      const session = await sessionAt(kind, at);
      onTestFinished(() => session.close());
      return session.run;
    }
    await setAddress(address);
    return { server, host, address, setAddress, publish, openSession, run: await openSession() };
  };
}
