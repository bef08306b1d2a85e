import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startServer } from '../../server/start.ts';

interface Description {
  readonly paths: Record<string, Record<string, { 'x-audit'?: string }>>;
}

/** What the audit log calls the routes that it records. Only a running server knows which do. */
export async function actsOfRoutes(): Promise<string[]> {
  const data = await mkdtemp(join(tmpdir(), 'docket-texts-'));
  const server = await startServer({ data, port: 0 });
  try {
    const { paths } = (await (await fetch(`${server.url}/api/openapi.json`)).json()) as Description;
    return Object.values(paths)
      .flatMap((operations) => Object.values(operations))
      .flatMap((operation) => operation['x-audit'] ?? []);
  } finally {
    await server.close();
    await rm(data, { recursive: true });
  }
}
