import { createDatabaseAt, queryAt, startPostgres } from './postgres';

/** Vitest's global set-up. With DOCKET_TEST_DATABASE=postgres, test servers use PostgreSQL. */
export async function setup() {
  if (process.env.DOCKET_TEST_DATABASE !== 'postgres') return undefined;
  const postgres = await startPostgres();
  process.env.DOCKET_TEST_POSTGRES = postgres.url;
  return postgres.close;
}

export const isOnPostgres = process.env.DOCKET_TEST_POSTGRES !== undefined;

/** A new database of the kind that this run is for. SQLite needs no URL. */
export async function chosenDatabase() {
  const server = process.env.DOCKET_TEST_POSTGRES;
  const url = server && (await createDatabaseAt(server));
  return {
    url,
    async drop() {
      if (url) {
        await queryAt(
          server,
          `DROP DATABASE IF EXISTS ${new URL(url).pathname.slice(1)} WITH (FORCE)`,
        );
      }
    },
  };
}
