import { levelAt, type Column, type Level } from '#shared/access/matrix';
import type { Row } from '#shared/draft/permissions';

export const LEVEL_LABELS: Record<Level, string> = {
  hidden: 'Hidden',
  view: 'View',
  edit: 'Edit',
  always: 'Always',
};

/** What a row's cells go through. Only a whole column puts a computed field at `view`. */
export function levelsFor({ type, computed }: Row): Level[] {
  if (computed !== undefined) return ['hidden', 'always'];
  return type === 'sequence' ? ['hidden', 'view'] : ['hidden', 'view', 'edit'];
}

export function nextLevel(row: Row, level: Level): Level {
  const levels = levelsFor(row);
  return levels[(levels.indexOf(level) + 1) % levels.length] ?? 'hidden';
}

/** Lines show as soon as one of their columns does. */
export function shownLevel(rows: readonly Row[], column: Column | undefined, row: Row): Level {
  const level = levelAt(column, row.path);
  if (level !== 'hidden' || row.type !== 'lines') return level;
  const showsColumn = rows.some(
    (it) => it.parent === row.path && levelAt(column, it.path) !== 'hidden',
  );
  return showsColumn ? 'view' : level;
}

export function cellLabel(row: Row, level: Level): string {
  return row.computed !== undefined && level === 'view' ? 'As inputs' : LEVEL_LABELS[level];
}

/** Moves the focus to the next cell of a table, in the direction of an arrow key. */
export function stepWithArrows(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const [down = 0, right = 0] =
    { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ??
    [];
  const cell = event.currentTarget.closest('td');
  const row = cell?.closest('tr');
  if (!cell || !row || down === right) return;
  event.preventDefault();
  const next = row.closest('table')?.rows[row.rowIndex + down]?.cells[cell.cellIndex + right];
  next?.querySelector('button')?.focus();
}
