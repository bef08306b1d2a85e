import type { DocumentType, Status } from '#shared/model/app';
import type { Document } from '#shared/model/document';

const DAY_MS = 86_400_000;

/** How long the documents now in a status have been there, in milliseconds. */
export interface Wait {
  readonly median: number;
  readonly longest: number;
  readonly oldest: Document;
}

export interface Figures {
  readonly status: Status;
  readonly count: number;
  /** Nothing is overdue or waits in a status that no action leaves. */
  readonly overdue: number;
  readonly wait?: Wait;
}

/** The last date that is overdue: yesterday, where the app is. */
export function lastOverdueDate(now: number, timeZone: string): string {
  // Swedish dates are ISO dates.
  const today = new Date(now).toLocaleDateString('sv-SE', { timeZone });
  return new Date(Date.parse(today) - DAY_MS).toISOString().slice(0, 10);
}

export function figuresOf(
  type: DocumentType,
  byStatus: ReadonlyMap<string, readonly Document[]>,
  now: number,
  dueBy: string,
): Figures[] {
  const { due } = type.definition;
  const isOverdue = ({ fields }: Document): boolean => {
    const date = due === undefined ? null : fields[due];
    return typeof date === 'string' && date <= dueBy;
  };
  return [...type.statuses.values()].map((status) => {
    const documents = byStatus.get(status.name) ?? [];
    const open = canBeLeft(type, status.name) ? documents : [];
    const overdue = open.filter(isOverdue).length;
    return { status, count: documents.length, overdue, wait: waitOf(open, now) };
  });
}

function canBeLeft(type: DocumentType, status: string): boolean {
  return [...type.actions.values()].some(
    ({ from, to = status }) => from?.[status] && to !== status,
  );
}

function waitOf(documents: readonly Document[], now: number): Wait | undefined {
  // A device's clock may be behind the server's.
  const times = Float64Array.from(documents, (it) => Math.max(0, now - Date.parse(it.statusAt)));
  const sorted = times.slice().sort();
  const longest = sorted.at(-1) ?? 0;
  const oldest = documents[times.indexOf(longest)];
  const middle = (sorted.length - 1) / 2;
  const median = ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
  return oldest && { median, longest, oldest };
}
