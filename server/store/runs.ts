import type { TraceRecord } from '#shared/engine/trace';
import type { RunState, RunSummary } from '#shared/model/run';
import type { Queued } from '#shared/model/task';
import type { Connection, Parameter } from './database';

/** Whether a pending run may start: not yet, unless the queue is held, or even then. */
export const READY = { no: 0, yes: 1, despiteHold: 2 } as const;

export interface RunRecord extends RunSummary {
  readonly seq: number;
  /** The runs of one lane go one at a time. */
  readonly lane: string | null;
  /** The first run of the chain that caused this one. */
  readonly root: string | null;
  readonly ready: number;
  /** The one that it was last sent to. */
  readonly server?: string | null;
  /** With its secrets concealed. If it has any, `sealed` holds it whole. */
  readonly queued: Queued;
  readonly sealed: string | null;
  readonly trace: TraceRecord | null;
}

const COLUMNS = {
  ...{ id: 'id', seq: 'seq', kind: 'kind', name: 'name', label: 'label', type: 'type' },
  ...{ document: 'document', lane: 'lane', priority: 'priority', root: 'root', state: 'state' },
  ...{ ready: 'ready', attempts: 'attempts', createdAt: 'created_at', due: 'due' },
  ...{ startedAt: 'started_at', finishedAt: 'finished_at', progress: 'progress', error: 'error' },
  ...{ queued: 'queued', sealed: 'sealed', trace: 'trace', server: 'server' },
} satisfies Record<keyof RunRecord, string>;

type Key = keyof RunRecord;

const KEYS = Object.keys(COLUMNS) as Key[];
const JSON_KEYS: readonly Key[] = ['progress', 'error', 'queued', 'trace'];
const INSERT = `INSERT INTO runs (${Object.values(COLUMNS).join()}) VALUES (${KEYS.map(() => '?').join()})`;
const BULKY_KEYS: readonly Key[] = ['queued', 'sealed', 'trace'];
const SELECT = selecting(KEYS);
const SELECT_HEADS = selecting(KEYS.filter((key) => !BULKY_KEYS.includes(key)));

/** A run without the parts that can be large. */
export type RunHead = Omit<RunRecord, 'queued' | 'sealed' | 'trace'>;

function selecting(keys: readonly Key[]): string {
  return `SELECT ${keys.map((key) => `${COLUMNS[key]} AS "${key}"`).join()} FROM runs`;
}

function parameterOf(run: Partial<RunRecord>, key: Key): Parameter {
  const value = run[key] ?? null;
  return value !== null && JSON_KEYS.includes(key) ? JSON.stringify(value) : (value as Parameter);
}

/** `clauses` is all that follows FROM. */
export async function selectRuns(
  sql: Connection,
  clauses: string,
  ...parameters: Parameter[]
): Promise<RunRecord[]> {
  return parsed(await sql.all(`${SELECT} ${clauses}`, ...parameters));
}

function parsed(rows: Record<Key, unknown>[]): RunRecord[] {
  for (const row of rows) {
    for (const key of JSON_KEYS) row[key] &&= JSON.parse(String(row[key]));
  }
  return rows as RunRecord[];
}

export async function findRun(sql: Connection, id: string): Promise<RunRecord | undefined> {
  return (await selectRuns(sql, 'WHERE id = ?', id))[0];
}

/** Which attempt at a run is under way, and where. */
export type Sending = Pick<RunRecord, 'id' | 'seq' | 'state' | 'attempts'> & { server: string };

export function sentRuns(sql: Connection): Promise<Sending[]> {
  return sql.all("SELECT id, seq, state, attempts, server FROM runs WHERE state = 'sent'");
}

const FILTER_KEYS = ['id', 'state', 'name', 'kind', 'document'] as const;

export type RunFilter = Partial<Record<(typeof FILTER_KEYS)[number], string>>;

/** Newest first, from before the run whose `seq` is given. */
export async function listRuns(
  sql: Connection,
  filter: RunFilter,
  limit: number,
  before = Number.MAX_SAFE_INTEGER,
): Promise<RunHead[]> {
  const keys = FILTER_KEYS.filter((key) => filter[key] !== undefined);
  const where = [...keys.map((key) => `${COLUMNS[key]} = ?`), 'seq < ?'].join(' AND ');
  const parameters = [...keys.map((key) => filter[key] ?? null), before, limit];
  return parsed(
    await sql.all(`${SELECT_HEADS} WHERE ${where} ORDER BY seq DESC LIMIT ?`, ...parameters),
  );
}

export async function countRuns(sql: Connection): Promise<Record<RunState, number>> {
  const counts = { pending: 0, sent: 0, completed: 0, error: 0, cancelled: 0 };
  const rows = await sql.all<{ state: RunState; count: number }>(
    'SELECT state, COUNT(*) AS count FROM runs GROUP BY state',
  );
  for (const { state, count } of rows) counts[state] = count;
  return counts;
}

/** By priority, then arrival. */
export async function nextReadyRun(
  sql: Connection,
  isHeld: boolean,
): Promise<RunRecord | undefined> {
  const clauses = 'WHERE ready > 0 AND ready >= ? ORDER BY ready DESC, priority DESC, seq LIMIT 1';
  return (await selectRuns(sql, clauses, isHeld ? READY.despiteHold : READY.yes))[0];
}

export async function addRun(sql: Connection, run: RunRecord): Promise<void> {
  await sql.run(INSERT, ...KEYS.map((key) => parameterOf(run, key)));
}

export async function updateRun(
  sql: Connection,
  id: string,
  changes: Partial<RunRecord>,
): Promise<void> {
  const keys = Object.keys(changes) as Key[];
  await sql.run(
    `UPDATE runs SET ${keys.map((key) => `${COLUMNS[key]} = ?`).join()} WHERE id = ?`,
    ...[...keys.map((key) => parameterOf(changes, key)), id],
  );
}
