// A very small "ERP" that knows nothing of Docket. docs/sql-triggers.md walks through it.

import { resolve } from 'node:path';
import Sqlite from 'better-sqlite3';

const [file, customer, item] = process.argv.slice(2);
if (!file || (customer && !item)) {
  console.error('Usage: node examples/erp.js FILE [CUSTOMER ITEM]');
  process.exit(1);
}

const database = new Sqlite(file);
database.exec(`CREATE TABLE IF NOT EXISTS orders (
  number INTEGER PRIMARY KEY,
  customer TEXT NOT NULL,
  item TEXT NOT NULL,
  delivery DATE NOT NULL DEFAULT (date('now', '+7 days')),
  inspection TEXT
)`);
if (customer) {
  database.prepare('INSERT INTO orders (customer, item) VALUES (?, ?)').run(customer, item);
}
console.log(resolve(file));
console.table(database.prepare('SELECT * FROM orders').all());
