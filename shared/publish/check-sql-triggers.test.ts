import { expect, test } from 'vitest';
import { parseApp } from './check-app';

const trigger = {
  name: 'added',
  connection: 'erp',
  table: 'orders',
  on: ['insert'],
  process: 'take',
};

test.each([
  [{ table: undefined }, 'sqlTriggers.added.table: Choose a table'],
  [{ on: [] }, 'sqlTriggers.added.on: Choose an operation'],
  [{ connection: 'crm' }, 'no connection named "crm"'],
  [{ process: 'give' }, 'no process named "give"'],
  [{ parameters: { item: 'item' } }, 'no parameter named "item"'],
  [{ procedure: 'notice' }, 'SQLite has no stored procedures'],
  [{ objectType: '17' }, 'only together with a procedure'],
])('a SQL trigger with %j blocks publishing', (change, message) => {
  const file = {
    format: 1,
    connections: [{ name: 'erp', kind: 'sqlite', secret: 'erp' }],
    processes: [{ name: 'take', parameters: ['id'] }],
  };
  expect(() => parseApp({ ...file, sqlTriggers: [trigger] })).not.toThrow();
  expect(() => parseApp({ ...file, sqlTriggers: [{ ...trigger, ...change }] })).toThrow(message);
});
