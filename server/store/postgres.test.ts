import { beforeAll } from 'vitest';
import { openPostgres } from './postgres';
import { storeContract } from './testing/contract';
import { startPostgres } from './testing/postgres';

let postgres;

beforeAll(async () => {
  postgres = await startPostgres();
  return postgres.close;
});

storeContract('PostgreSQL', async () => {
  const url = await postgres.createDatabase();
  return () => openPostgres(url);
});
