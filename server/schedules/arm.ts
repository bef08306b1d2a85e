import { setImmediate as nextTurn } from 'node:timers/promises';
import { deepEqual } from 'fast-equals';
import type { Write } from '#shared/engine/outcome';
import { ALL } from '#shared/filters/filter';
import type { App, DocumentType } from '#shared/model/app';
import type { Document } from '#shared/model/document';
import { isTimer } from '#shared/model/schedule';
import { scheduledIn } from '#shared/schedules/scheduled';
import { basisOf, dueTime, timersOf, type TimedAction } from '#shared/schedules/timers';
import { nextTimes, type Series } from '#shared/schedules/times';
import type { Connection } from '../store/database';
import { queryPage, type Position } from '../store/queries';
import { removeSchedule, writeSchedule } from '../store/schedules';
import { armTimer, removeTimer, removeTimers, stopTimer } from '../store/timers';

type Arming = (sql: Connection) => Promise<void>;

const PAGE_SIZE = 200;

/** What a write does to its document's timers. It goes in the same commit (G10). */
export function planTimers(app: App, type: DocumentType, { id, before, after }: Write): Arming[] {
  return timersOf(type).flatMap((action): Arming | [] => {
    if (!after) return (sql) => removeTimer(sql, { name: nameOf(type, action), document: id });
    const isSame = basisOf(action, before) === basisOf(action, after);
    return isSame ? [] : planTimer(app, type, action, after);
  });
}

function nameOf(type: DocumentType, action: TimedAction): string {
  return `${type.name}.${action.name}`;
}

function planTimer(app: App, type: DocumentType, action: TimedAction, document: Document): Arming {
  const key = { name: nameOf(type, action), document: document.id };
  const basis = basisOf(action, document);
  const due =
    basis === null ? null : dueTime(action.schedule, basis, action.timezone ?? app.timezone);
  if (basis === null || due === null) return (sql) => stopTimer(sql, key);
  return (sql) => armTimer(sql, { ...key, basis, due });
}

/** Follows a publication. A schedule or timer that it left alone keeps its times. */
export async function rearm(sql: Connection, previous: App, app: App, now: number): Promise<void> {
  await rearmSchedules(sql, previous, app, now);
  await rearmTimers(sql, previous, app);
}

async function rearmSchedules(
  sql: Connection,
  previous: App,
  app: App,
  now: number,
): Promise<void> {
  const [old, current] = [recurrencesIn(previous), recurrencesIn(app)];
  for (const name of old.keys()) if (!current.has(name)) await removeSchedule(sql, name);
  for (const [name, recurrence] of current) {
    if (deepEqual(old.get(name), recurrence)) continue;
    const [due = null] = nextTimes({ ...recurrence, start: now }, now, 1);
    await writeSchedule(sql, { name, start: now, checked: now, due, run: null });
  }
}

function recurrencesIn(app: App): Map<string, Omit<Series, 'start'>> {
  const recurrences = new Map<string, Omit<Series, 'start'>>();
  for (const { name, schedule, timezone, active } of scheduledIn(app)) {
    if (active && !isTimer(schedule)) recurrences.set(name, { schedule, timezone });
  }
  return recurrences;
}

async function rearmTimers(sql: Connection, previous: App, app: App): Promise<void> {
  const [old, current] = [timerSettingsIn(previous), timerSettingsIn(app)];
  for (const name of old.keys()) if (!current.has(name)) await removeTimers(sql, name);
  for (const type of app.types.values()) {
    const changed = timersOf(type).filter((action) => {
      const name = nameOf(type, action);
      return !deepEqual(old.get(name), current.get(name));
    });
    if (changed.length > 0) await armAll(sql, app, type, changed);
  }
}

/** All that each timer's times follow from, apart from the documents. */
function timerSettingsIn(app: App): Map<string, unknown> {
  const settings = new Map<string, unknown>();
  for (const type of app.types.values()) {
    for (const action of timersOf(type)) {
      const { schedule, from, timezone = app.timezone } = action;
      settings.set(nameOf(type, action), { schedule, from, timezone });
    }
  }
  return settings;
}

async function armAll(
  sql: Connection,
  app: App,
  type: DocumentType,
  actions: readonly TimedAction[],
): Promise<void> {
  const query = { type: type.name, filter: ALL, sorts: [], limit: PAGE_SIZE };
  let position: Position | undefined;
  do {
    const page = await queryPage(sql, query, position);
    for (const document of page.documents) {
      for (const action of actions) await planTimer(app, type, action, document)(sql);
    }
    position = page.end;
    await nextTurn();
  } while (position);
}
