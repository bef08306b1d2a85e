import type { Column } from '#shared/model/sql-trigger';
import type { Link } from '../../connections/link';
import { quoteName, quoteText, sql } from '../../connections/statement';
import { indent, keyColumns, lookedUp, NOTE_LENGTH, operationIn, STAGING } from './dialect';
import { stageChange, stageFault, stageLookedUp } from './dialect';
import type { Change, Design, Dialect, Hook, Procedure } from './dialect';
import { blockIn, withBlock, withoutBlock } from './fence';

// Rows are ordered by the clock, because a sequence would change what lastval() tells the writer.
const createStaging = `CREATE TABLE IF NOT EXISTS ${STAGING} (
  id BIGINT DEFAULT (extract(epoch FROM clock_timestamp()) * 1000000),
  token TEXT DEFAULT gen_random_uuid(),
  trigger_id TEXT, table_name TEXT, operation TEXT, row_key TEXT, fault TEXT, payload TEXT,
  PRIMARY KEY (id, token)
)`;

/** With Docket's rights, so that writers need none on the staging table. */
const AS_DOCKET = `LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET TimeZone = 'UTC'`;
const WARN = `EXCEPTION WHEN OTHERS THEN RAISE WARNING 'Docket could not stage a change: %', SQLERRM;`;

const NATIVE_JSON =
  /^(smallint|integer|bigint|real|double precision|boolean|jsonb?|date|timestamp without time zone)$/;

interface Routine extends Procedure {
  readonly oid: number;
  readonly schema: string;
}

/** The trigger's own function, or a procedure with its block. */
interface Source {
  readonly oid: number;
  readonly signature: string;
  readonly isOwn: boolean;
  readonly body: string;
  readonly definition: string;
}

function valueOf(value: string, { type }: Column): string {
  if (NATIVE_JSON.test(type)) return value;
  if (type === 'bytea') return `encode(${value}, 'hex')`;
  if (type !== 'timestamp with time zone') return `${value}::text`;
  return `replace(to_json(${value}) #>> '{}', '+00:00', 'Z')`;
}

function changeIn(schema: string): Pick<Change, 'kind' | 'into' | 'objectOf'> {
  return {
    kind: 'postgres',
    into: `${schema}.${STAGING}`,
    // One call takes at most fifty pairs.
    objectOf: (pairs) => pairs.map((it) => `jsonb_build_object(${it})`).join('\n|| ') || `'{}'`,
  };
}

function dollarQuoted(body: string): string {
  let tag = '$docket$';
  while (`${body}$`.includes(tag)) tag = `${tag.slice(0, -1)}_$`;
  return tag + body + tag;
}

/** Whatever goes wrong in `staging`, the writer's transaction goes on. */
function guarded(design: Design, change: Change, staging: string, result: string): string {
  const fault = stageFault(design, change, `left(SQLERRM, ${NOTE_LENGTH})`);
  return dollarQuoted(`
BEGIN
${indent(staging)}
  ${result};
EXCEPTION WHEN OTHERS THEN
  BEGIN
${indent(fault, '    ')}
  ${WARN}
  END;
  ${result};
END
`);
}

function createNative(design: Design, schema: string): string[] {
  const { id, on, table } = design;
  const keys = keyColumns('postgres', design, 'NEW').join(', ');
  const change: Change = {
    ...changeIn(schema),
    operation: 'lower(TG_OP)',
    key: keys ? `left(concat_ws(chr(9), ${keys}), ${NOTE_LENGTH})` : 'NULL',
    valueOf: (column) => valueOf(`NEW.${quoteName('postgres', column.name)}`, column),
  };
  const staging = `IF TG_OP = 'DELETE' THEN NEW := OLD; END IF;\n${stageChange(design, change)}`;
  const body = guarded(design, change, staging, 'RETURN NULL');
  return [
    `CREATE FUNCTION ${schema}.${id}() RETURNS trigger\n${AS_DOCKET}\nAS ${body}`,
    `REVOKE ALL ON FUNCTION ${schema}.${id}() FROM PUBLIC`,
    `CREATE TRIGGER ${id} AFTER ${on.join(' OR ').toUpperCase()} ON ${table.quoted}\nFOR EACH ROW EXECUTE FUNCTION ${schema}.${id}()`,
  ];
}

/** The function that a procedure's block calls, with the operation and the key. */
function createHelper(design: Design, hook: Hook, schema: string, signature: string): string[] {
  const change: Change = {
    ...changeIn(schema),
    operation: '$1',
    key: `left($2, ${NOTE_LENGTH})`,
    valueOf: (column) => valueOf(lookedUp('postgres', hook, column), column),
  };
  const keyType = `${design.table.quoted}.${quoteName('postgres', hook.keyColumn.name)}%TYPE`;
  const lookUp = indent(stageLookedUp(design, hook, change));
  const staging = `DECLARE docket_key ${keyType} := $2;\nBEGIN\n${lookUp}\nEND;`;
  const body = guarded(design, change, staging, 'RETURN');
  return [
    `CREATE OR REPLACE FUNCTION ${signature} RETURNS void STRICT\n${AS_DOCKET}\nAS ${body}`,
    `GRANT EXECUTE ON FUNCTION ${signature} TO PUBLIC`,
  ];
}

function blockFor({ id, on }: Design, hook: Hook, schema: string): string {
  const argument = (index: number): string => `$${index + 1}::text`;
  const operation = indent(operationIn(argument(hook.operationArgument), on), '    ').trim();
  return `BEGIN
  IF lower(${argument(hook.objectArgument)}) = lower(${quoteText('postgres', hook.objectType)}) THEN
    PERFORM ${schema}.${id}(${operation}, ${argument(hook.keyArgument)});
  END IF;
${WARN}
END;`;
}

/** Replacing keeps the owner, the grants and the comment, and the head has all the settings. */
function redefine({ definition, body }: Source, next: string): string {
  const head = definition
    .trimEnd()
    .replace(/\$\w+\$$/, '')
    .slice(0, -body.length);
  return head.replace(/\$\w+\$$/, '') + dollarQuoted(next);
}

function routines(link: Link): Promise<Routine[]> {
  return link.rows(`
    SELECT p.oid::bigint AS oid, quote_ident(nspname) AS schema,
      to_json(coalesce(proargnames, ARRAY(SELECT '$' || generate_series(1, pronargs)))) AS arguments,
      CASE WHEN count(*) OVER (PARTITION BY nspname, proname) > 1 THEN p.oid::regprocedure::text
        WHEN pg_function_is_visible(p.oid) THEN proname::text ELSE nspname || '.' || proname END AS name
    FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace JOIN pg_language l ON l.oid = prolang
    WHERE lanname = 'plpgsql' AND pronargs > 0 AND proname !~ '^docket_'
      AND nspname !~ '^(pg_|information_schema$)' ORDER BY name`);
}

function sourcesOf(link: Link, id: string, also = 0): Promise<Source[]> {
  return link.rows(sql`
    SELECT p.oid::bigint AS oid, proname = ${id} AS "isOwn", prosrc AS body, pg_get_functiondef(p.oid) AS definition,
      format('%I.%I(%s)', nspname, proname, oidvectortypes(proargtypes)) AS signature
    FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace
    WHERE strpos(prosrc, ${id}) > 0 OR proname = ${id} OR p.oid = ${also} ORDER BY signature`);
}

async function create(link: Link, design: Design, helper: string): Promise<string[]> {
  const [{ schema } = { schema: '' }] = await link.rows<{ schema: string }>(
    `SELECT quote_ident(coalesce((SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
      WHERE c.oid = to_regclass('${STAGING}')), current_schema())) AS schema`,
  );
  const { hook } = design;
  return [
    createStaging.replace(STAGING, () => `${schema}.${STAGING}`),
    ...(hook ? createHelper(design, hook, schema, helper) : createNative(design, schema)),
  ];
}

export const postgres: Dialect = {
  createStaging,
  deleteStaged: `DELETE FROM ${STAGING}`,
  payloadBytes: 'octet_length(payload)',
  procedures: routines,

  async inspect(link, id) {
    const triggers = await link.rows<{ text: string }>(sql`
      SELECT tgenabled::text || pg_get_triggerdef(oid) AS text FROM pg_trigger
      WHERE tgname = ${id} AND tgparentid = 0`);
    const sources = await sourcesOf(link, id);
    return [
      ...triggers.map(({ text }) => text),
      ...sources.map((it) => (it.isOwn ? it.definition : blockIn(it.body, id))).filter(Boolean),
    ];
  },

  async script(link, id, design) {
    const hook = design?.hook;
    const target = hook?.procedure as Routine | undefined;
    // Beside the procedure, whose callers may have no right to any other schema.
    const helper = target ? `${target.schema}.${id}(text, text)` : '';
    const changes = (await sourcesOf(link, id, target?.oid)).flatMap((source) => {
      const { signature, body } = source;
      if (source.isOwn) return signature === helper ? [] : `DROP FUNCTION ${signature} CASCADE`;
      let next = withoutBlock(body, id);
      if (design && hook && source.oid === target?.oid) {
        next = withBlock('postgres', next, id, blockFor(design, hook, target.schema));
      }
      return next === body ? [] : redefine(source, next);
    });
    return [
      'BEGIN',
      // While a lock is waited for, the other system's writes wait behind it.
      `SET LOCAL lock_timeout = '1s'`,
      ...changes,
      ...(design ? await create(link, design, helper) : []),
      'COMMIT',
    ];
  },
};
