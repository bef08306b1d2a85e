import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Document } from '#shared/model/document';
import type { Connection } from './database';

/** A document with what the server keeps beside it. */
export interface DocumentRecord {
  readonly document: Document;
  readonly deleted: boolean;
  /** The point in the order of all changes at which it last changed. */
  readonly seq: number;
  /** The principals that may see it. */
  readonly audience: readonly string[];
  /** Its Yjs state, as packed segments. */
  readonly state: Uint8Array;
}

export interface DocumentRow extends Omit<Document, 'fields' | 'members' | 'comments'> {
  readonly fields: string;
  readonly members: string | null;
  readonly comments: string | null;
}

interface RecordRow extends DocumentRow {
  readonly deleted: number;
  readonly seq: number;
  readonly audience: string;
  readonly state: Uint8Array;
}

export const SMALL_COLUMNS = `d.id, d.type, d.status, d.version, d.created_by AS "createdBy",
  d.created_at AS "createdAt", d.updated_at AS "updatedAt", d.status_at AS "statusAt", d.members`;

export const DOCUMENT_COLUMNS = `${SMALL_COLUMNS}, d.fields, d.comments`;

export function documentOf(row: DocumentRow): Document {
  const { id, type, status, version, createdBy, createdAt, updatedAt, statusAt } = row;
  const fields = JSON.parse(row.fields);
  const members = row.members === null ? undefined : JSON.parse(row.members);
  const comments = row.comments === null ? undefined : JSON.parse(row.comments);
  return {
    id,
    type,
    status,
    version,
    createdBy,
    createdAt,
    updatedAt,
    statusAt,
    fields,
    members,
    comments,
  };
}

const SELECT_RECORD = `SELECT ${DOCUMENT_COLUMNS}, d.deleted, d.seq, d.audience, d.state
  FROM documents d WHERE d.id = ?`;

export async function findRecord(sql: Connection, id: string): Promise<DocumentRecord | undefined> {
  const row = await sql.get<RecordRow>(SELECT_RECORD, id);
  if (!row) return undefined;
  const { seq, state } = row;
  const audience = JSON.parse(row.audience);
  return { document: documentOf(row), deleted: row.deleted === 1, seq, audience, state };
}

export async function findDocument(sql: Connection, id: string): Promise<Document | undefined> {
  const record = await findRecord(sql, id);
  return record?.deleted ? undefined : record?.document;
}

export async function seqOfDocument(sql: Connection, id: string): Promise<number | undefined> {
  return (await sql.get<{ seq: number }>('SELECT seq FROM documents WHERE id = ?', id))?.seq;
}

export function writeRecord(
  sql: Connection,
  before: DocumentRecord | undefined,
  after: DocumentRecord,
  fieldsJson: string,
): Promise<unknown> {
  return Promise.all([
    writeRow(sql, before, after, fieldsJson),
    ...writeAudience(sql, before, after),
  ]);
}

const CHANGING = `status = ?, version = ?, seq = ?, updated_at = ?, status_at = ?, audience = ?,
  members = ?, comments = ?, fields = ?, state = ?`;

/** Merely naming `deleted` makes SQLite rewrite each index that leaves out deleted rows. */
const UPDATE = `UPDATE documents SET ${CHANGING} WHERE id = ?`;
const UPDATE_AND_MARK = `UPDATE documents SET ${CHANGING}, deleted = ? WHERE id = ?`;

function writeRow(
  sql: Connection,
  before: DocumentRecord | undefined,
  after: DocumentRecord,
  fieldsJson: string,
): Promise<number> {
  const { id, type, status, version, createdBy, createdAt, updatedAt, statusAt } = after.document;
  const { members, comments } = after.document;
  const changing = [
    status,
    version,
    after.seq,
    updatedAt,
    statusAt,
    JSON.stringify(after.audience),
    members ? JSON.stringify(members) : null,
    comments ? JSON.stringify(comments) : null,
    fieldsJson,
    after.state,
  ];
  if (before?.deleted === after.deleted) return sql.run(UPDATE, ...changing, id);
  if (before) return sql.run(UPDATE_AND_MARK, ...changing, Number(after.deleted), id);
  return sql.run(
    `INSERT INTO documents (status, version, seq, updated_at, status_at, audience,
        members, comments, fields, state, id, type, created_by, created_at, deleted)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ...changing,
    ...[id, type, createdBy, createdAt, Number(after.deleted)],
  );
}

/** A principal that loses access is moved along this once more, and so hears of the loss. */
function writeAudience(
  sql: Connection,
  before: DocumentRecord | undefined,
  { document, seq, audience }: DocumentRecord,
): Promise<number>[] {
  const { id, type } = document;
  const { audience: former = [], seq: from = 0 } = before ?? {};
  const joined = audience.filter((principal) => !former.includes(principal));
  const move = 'UPDATE audiences SET seq = ? WHERE principal = ? AND type = ? AND seq = ?';
  const add = 'INSERT INTO audiences VALUES (?, ?, ?, ?)';
  return [
    ...former.map((principal) => sql.run(move, seq, principal, type, from)),
    ...joined.map((principal) => sql.run(add, principal, type, seq, id)),
  ];
}

/** Those of deleted documents too. It leaves the thread to others between pages. */
export async function* idsOfType(sql: Connection, type: string): AsyncIterable<string> {
  for (let after = ''; ; await nextTurn()) {
    const rows = await sql.all<{ id: string; type: string }>(
      'SELECT id, type FROM documents WHERE id > ? ORDER BY id LIMIT 200',
      after,
    );
    if (rows.length === 0) return;
    for (const row of rows) {
      after = row.id;
      if (row.type === type) yield row.id;
    }
  }
}
