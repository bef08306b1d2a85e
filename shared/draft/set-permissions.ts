import { LATER, type Level } from '../access/matrix';
import { grantsOf, withoutDefaults } from '../access/matrix-grants';
import type { Json } from '../model/document';
import type { Draft } from './draft';
import { axesOf, DELETE, editKey, matrixIn, type Axes } from './permissions';

/** A cell of the matrix, by ids. Without a status it is a whole row, and without a field a column. */
export interface Cells {
  readonly status?: string;
  readonly field?: string;
}

function axesAround(draft: Draft, group: string): Axes {
  return axesOf(draft.node(draft.spotOf(group)?.parent ?? ''));
}

function statusesIn({ statuses }: Axes, { status }: Cells): string[] {
  return status === undefined ? [...statuses.map(({ id }) => id), LATER] : [status];
}

/** A lines field takes its columns along. */
export function setLevel(draft: Draft, group: string, cells: Cells, level: Level): void {
  const axes = axesAround(draft, group);
  const path = axes.rows.find(({ id }) => id === cells.field)?.path ?? '';
  const rows = axes.rows.filter((it) => !cells.field || [it.path, it.parent].includes(path));
  const keys = statusesIn(axes, cells).flatMap((status) =>
    rows.map(({ id }) => editKey(status, id)),
  );
  if (cells.field) return draft.setEach(group, keys, level);

  // One edit stands for whole columns, once the narrower ones in its way are gone.
  const node = draft.node(group) ?? {};
  const narrower = [...keys, ...statusesIn(axes, cells).map((status) => editKey(status, LATER))];
  draft.transact(() => {
    draft.setEach(
      group,
      narrower.filter((key) => key in node),
      undefined,
    );
    draft.set(group, editKey(cells.status ?? LATER, LATER), level);
  });
}

export function setDeletable(draft: Draft, group: string, cells: Cells, isAllowed: boolean): void {
  const keys = statusesIn(axesAround(draft, group), cells).map((it) => editKey(it, DELETE));
  draft.setEach(group, keys, isAllowed);
}

/** Writes a group's grants afresh from its matrix, which drops the names that lead nowhere. */
export function tidyGrants(draft: Draft, group: string): void {
  const axes = axesAround(draft, group);
  const grants = grantsOf(axes.rows, matrixIn(axes, draft.node(group)));
  draft.set(group, 'grants', grants.map(withoutDefaults) as Json);
}
