import type { ValueKind } from '#shared/expressions/scope';
import type { Dialect } from './database';
import { INDEXED_CHARACTERS, isNumeric } from './filter-sql';
import { OUT_OF_TIME } from './time-limit';

const BY_CODE_POINT = 'COLLATE "C"';

/** It may never fail: an index computes it for every type that has a field of this name. */
function field(column: string, name: string, kind: ValueKind): string {
  const json = `(${column} -> '${name}')`;
  if (kind === 'boolean') return `CASE ${json} WHEN 'true' THEN 1 WHEN 'false' THEN 0 END`;
  if (kind === 'integer') {
    return `CASE jsonb_typeof(${json}) WHEN 'number' THEN CAST(${json} AS float8) END`;
  }
  return `((${column} ->> '${name}') ${BY_CODE_POINT})`;
}

/** Each computes what its namesake in `shared` does. ICU knows letter case as JavaScript does. */
const FUNCTIONS = [
  `CREATE OR REPLACE FUNCTION fold_case(value text) RETURNS text IMMUTABLE PARALLEL SAFE
    RETURN CASE WHEN octet_length(value) = length(value) THEN upper(value ${BY_CODE_POINT})
      ELSE normalize(upper(lower(value COLLATE "und-x-icu")), NFC) ${BY_CODE_POINT} END`,

  `CREATE OR REPLACE FUNCTION alphabetical_key(value text) RETURNS text IMMUTABLE PARALLEL SAFE
    RETURN CASE WHEN octet_length(value) = length(value) THEN fold_case(value)
      ELSE regexp_replace(normalize(fold_case(value), NFD), '[\\u0300-\\u036f]', '', 'g') END`,

  `CREATE OR REPLACE FUNCTION decimal_key(value text) RETURNS text IMMUTABLE STRICT PARALLEL SAFE
    LANGUAGE plpgsql AS $$
    DECLARE
      digits text := ltrim(translate(value, '-.', ''), '0');
      exponent integer := length(digits) - length(split_part(value, '.', 2)) - 1;
    BEGIN
      IF value !~ '^-{0,1}[0-9]+([.][0-9]+){0,1}$' THEN RETURN NULL; END IF;
      digits := rtrim(digits, '0');
      IF digits = '' THEN RETURN 'o'; END IF;
      IF left(value, 1) <> '-' THEN RETURN 'p' || (5000 + exponent) || digits; END IF;
      RETURN 'n' || (5000 - exponent) || translate(digits, '0123456789', '9876543210') || 'z';
    END $$`,
];

/** Its low cost has it tested ahead of any condition that is slow. */
const IN_TIME = `CREATE OR REPLACE FUNCTION in_time(seconds float8) RETURNS boolean COST 1
  LANGUAGE plpgsql AS $$
  BEGIN
    IF clock_timestamp() < statement_timestamp() + make_interval(secs => seconds) THEN
      RETURN TRUE;
    END IF;
    RAISE EXCEPTION 'The statement is out of time.' USING ERRCODE = '${OUT_OF_TIME}';
  END $$`;

export const postgresDialect: Dialect = {
  // JSON is kept as text, since `jsonb` would reorder its keys and refuse some of its strings.
  types: { text: `TEXT ${BY_CODE_POINT}`, json: 'TEXT', searched: 'JSONB', bytes: 'BYTEA' },
  clustered: '',
  forUpdate: 'FOR UPDATE',
  lockSchema: ["SELECT pg_advisory_xact_lock(hashtext('docket migrations'))"],
  functions: [...FUNCTIONS, IN_TIME],
  tables: 'SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema()',
  keyColumns: `SELECT a.attname AS name FROM pg_index i
    JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = ANY (i.indkey)
    WHERE i.indrelid = CAST(? AS regclass) AND i.indisprimary
    ORDER BY array_position(CAST(i.indkey AS smallint[]), a.attnum)`,
  damage: `SELECT 'the index ' || CAST(indexrelid AS regclass) || ' is invalid' AS fault
      FROM pg_index WHERE NOT indisvalid
    UNION ALL SELECT 'pages have failed their checksums' FROM pg_stat_database
      WHERE datname = current_database() AND checksum_failures > 0`,
  seconds: 'EXTRACT(EPOCH FROM clock_timestamp())',
  deadline: (seconds) => seconds,

  field,
  // A B-tree refuses a row of more than 2,700 bytes.
  indexed: (text) => `left(${text}, ${INDEXED_CHARACTERS})`,
  decimalKey: (value) => `(decimal_key(${value}) ${BY_CODE_POINT})`,
  foldCase: (value) => `(fold_case(${value}) ${BY_CODE_POINT})`,
  alphabeticalKey: (value) => `(alphabetical_key(${value}) ${BY_CODE_POINT})`,
  position: (text, part) => `strpos(${text}, ${part})`,
  same: (left, right) => `${left} IS NOT DISTINCT FROM ${right}`,
  inList(value, kind) {
    const list = 'ARRAY(SELECT jsonb_array_elements_text(CAST(? AS jsonb)))';
    return `${value} = ANY (CAST(${list} AS ${isNumeric(kind) ? 'float8' : 'text'}[]))`;
  },
  hasMember:
    'jsonb_exists_any(d.members -> CAST(? AS text),' +
    ' ARRAY(SELECT jsonb_array_elements_text(CAST(? AS jsonb))))',
};
