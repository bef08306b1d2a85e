import { Refusal } from '#shared/model/problem';
import { CHANGE_FACTS, type Column, type SqlTriggerDefinition } from '#shared/model/sql-trigger';
import type { Link } from '../connections/link';
import { describeTable, named, type Table } from '../connections/schema';
import { STAGING, type Design, type Hook } from './dialects/dialect';
import { DIALECTS } from './dialects/registry';

/** Finds each of a trigger's names in the live schema, or says which is not there. */
export async function designOf(
  link: Link,
  id: string,
  trigger: SqlTriggerDefinition,
): Promise<Design> {
  const table = await describeTable(link, trigger.table);
  if (table.name.endsWith(STAGING)) {
    throw new Refusal('invalid', 'The staging table cannot have a SQL trigger of its own.');
  }
  const parameters = Object.entries(trigger.parameters).map(
    ([name, source]) =>
      [name, CHANGE_FACTS.find((it) => it === source) ?? columnOf(table, source)] as const,
  );
  const hook = await hookOf(link, table, trigger);
  return { id, table, on: [...new Set(trigger.on)], parameters: new Map(parameters), hook };
}

function columnOf(table: Table, name: string): Column {
  const column = named(table.columns, name);
  if (column) return column;
  throw new Refusal('invalid', `The table "${table.name}" has no column named "${name}".`);
}

function keyOf(table: Table): Column {
  const [key, second] = table.columns.filter(({ isKey }) => isKey);
  if (key && !second) return key;
  const message = `The table "${table.name}" has no primary key of one column. Choose a key column.`;
  throw new Refusal('invalid', message);
}

async function hookOf(
  link: Link,
  table: Table,
  trigger: SqlTriggerDefinition,
): Promise<Hook | undefined> {
  if (trigger.procedure === undefined) return undefined;
  const procedure = named(await DIALECTS[link.kind].procedures(link), trigger.procedure);
  if (!procedure) {
    const message = `The database has no procedure named "${trigger.procedure}" that Docket can add to: one with arguments, in PL/pgSQL or on MariaDB.`;
    throw new Refusal('invalid', message);
  }

  const all = procedure.arguments.map((name, index) => ({ name, index }));
  function positionOf(name: string | undefined, usual: number): number {
    const found = name === undefined ? all.length >= 3 && all.at(usual) : named(all, name);
    if (found) return found.index;
    const lack = name
      ? `an argument named "${name}"`
      : 'arguments for the object, operation and key';
    throw new Refusal('invalid', `The procedure "${trigger.procedure}" lacks ${lack}.`);
  }

  return {
    procedure,
    objectType: trigger.objectType ?? table.name,
    objectArgument: positionOf(trigger.objectArgument, 0),
    operationArgument: positionOf(trigger.operationArgument, 1),
    keyArgument: positionOf(trigger.keyArgument, -1),
    keyColumn: trigger.keyColumn === undefined ? keyOf(table) : columnOf(table, trigger.keyColumn),
  };
}
