import { TYPES } from './app';

/** Without empty values, which a copy may leave out. */
function plain({ id, type, status, version, createdBy, fields }) {
  const values = Object.entries(fields).filter(([, value]) => value !== null);
  return { id, type, status, version, createdBy, fields: Object.fromEntries(values) };
}

export function copyOn(device) {
  const { name, user } = device.kit;
  const documents = TYPES.flatMap((type) => device.documents(type)).map(plain);
  return { name, username: user.username, documents, inbox: device.inbox };
}

/** Straight from the tables. A receipt's `seq` is its command's place in the order of commits. */
export function storedOn(disk) {
  const documents = disk.rows(`SELECT id, type, status, version, created_by AS "createdBy", fields
    FROM documents WHERE deleted = 0`);
  const receipts = disk.rows('SELECT answer FROM receipts WHERE device IS NOT NULL ORDER BY seq');
  return {
    documents: documents.map((row) => plain({ ...row, fields: JSON.parse(row.fields) })),
    verdicts: receipts.map(({ answer }) => JSON.parse(answer)),
    inbox: disk.rows('SELECT id, username FROM inbox'),
    runs: disk.rows('SELECT name, state, attempts, error FROM runs'),
  };
}

export function heardIn(ledger) {
  return [...ledger.heard.values()].flatMap((texts) => [...texts].map((it) => JSON.parse(it)));
}
