import * as z from 'zod';
import { Refusal } from '#shared/model/problem';
import { connection, sqlTrigger, type ConnectionDefinition } from '#shared/model/sql-trigger';
import type { Link } from '../../connections/link';
import { describeTable, tableNames } from '../../connections/schema';
import { causeOf, idOf } from '../../sql-triggers/aims';
import { STAGING } from '../../sql-triggers/dialects/dialect';
import { DIALECTS } from '../../sql-triggers/dialects/registry';
import { scriptFor } from '../../sql-triggers/install';
import { FOR_ADMINS, type Api, type Services } from '../api';
import { schemaAnswer } from '../sql-trigger-answers';

// These take definitions and not names, so that they serve the draft too. They change nothing.

const read = {
  summary: "Test a connection, and list its tables and procedures, and one table's columns",
  body: z.strictObject({ connection, table: z.string().optional() }),
  response: { 200: schemaAnswer },
};

const preview = {
  summary: 'The SQL that publishing a SQL trigger would run',
  body: z.strictObject({ connection, trigger: sqlTrigger }),
  response: { 200: z.object({ statements: z.array(z.string()) }) },
};

export function connectionRoutes(api: Api, { core }: Services): void {
  const config = FOR_ADMINS;

  /** The caller is an admin, and needs the database's own words. */
  function consult<T>(target: ConnectionDefinition, work: (link: Link) => Promise<T>): Promise<T> {
    return core.connections.use(target, work).catch((error) => {
      throw error instanceof Refusal ? new Refusal(error.problem.code, causeOf(error)) : error;
    });
  }

  api.post('/connections/schema', { config, schema: read }, ({ body }) =>
    consult(body.connection, async (link) => {
      const tables = await tableNames(link);
      const procedures = await DIALECTS[link.kind].procedures(link);
      return {
        tables: tables.filter((name) => !name.endsWith(STAGING)),
        procedures: procedures.map((it) => ({ name: it.name, arguments: it.arguments })),
        columns: body.table ? (await describeTable(link, body.table)).columns : [],
      };
    }),
  );

  api.post('/connections/preview', { config, schema: preview }, ({ body }) =>
    consult(body.connection, async (link) => ({
      statements: await scriptFor(link, idOf(core, body.trigger), body.trigger),
    })),
  );
}
