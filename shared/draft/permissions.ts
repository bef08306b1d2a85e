import { deepEqual } from 'fast-equals';
import { fitLevel, LATER, levelAt, LEVELS, matrixOf } from '../access/matrix';
import type { Column, Level, Matrix } from '../access/matrix';
import { grantsOf, withoutDefaults } from '../access/matrix-grants';
import type { Field } from '../fields/field';
import type { Grant } from '../model/app-file';
import type { Json } from '../model/document';
import type { JsonObject } from './cells';
import { labelIn, nameIn, objectsAt, textsAt } from './read';
import { idOf, inPlaceOf, isNode } from './tree';

/**
 * Grants only add, so two admins who each take something out of one grant would give it back to
 * each other. An edit of the matrix is therefore a cell of its own on the access group, by the ids
 * of its status and field. The draft's file shows the grants that these edits come to, and
 * publishing makes those the group's own.
 */
const EDIT = 'may ';

/** Takes the place of a field in the edit of who may delete. */
export const DELETE = 'delete';

export function editKey(status: string, field: string): string {
  return `${EDIT}${status} ${field}`;
}

/** A field or column, as far as permissions need it. It can be had of an unfinished one too. */
export type Row = Field & { readonly id: string };

export interface Axes {
  readonly rows: readonly Row[];
  readonly statuses: readonly { id: string; name: string; label: string }[];
}

const idOrName = (node: JsonObject): string => (isNode(node) ? idOf(node) : nameIn(node));

export function axesOf(type: JsonObject | undefined): Axes {
  const rowsOf = (owner: JsonObject | undefined, parent?: string): Row[] =>
    objectsAt(owner, 'fields').flatMap((node) => {
      const path = parent === undefined ? nameIn(node) : `${parent}.${nameIn(node)}`;
      const { type, computed } = node;
      const row = { id: idOrName(node), label: labelIn(node), path, parent, type, computed };
      return [row as Row, ...rowsOf(node, path)];
    });
  const statuses = objectsAt(type, 'statuses').map((node) => ({
    id: idOrName(node),
    name: nameIn(node),
    label: labelIn(node),
  }));
  // A type without statuses has one column, and those that it gets later start out the same.
  const plain = { id: LATER, name: 'active', label: 'Always' };
  return { rows: rowsOf(type), statuses: statuses.length > 0 ? statuses : [plain] };
}

function grantIn(node: JsonObject): Grant {
  const list = (key: string): Grant['view'] => (node[key] === '*' ? '*' : textsAt(node, key));
  return {
    statuses: node.statuses === undefined ? undefined : textsAt(node, 'statuses'),
    view: list('view'),
    edit: list('edit'),
    except: textsAt(node, 'except'),
    delete: node.delete === true,
  };
}

function writtenMatrix({ rows, statuses }: Axes, group: JsonObject | undefined): Matrix {
  const names = statuses.map(({ name }) => name);
  return matrixOf(rows, names, objectsAt(group, 'grants').map(grantIn));
}

/** What a group's grants say, with its edits over them. */
export function matrixIn(axes: Axes, group: JsonObject | undefined): Matrix {
  const ids = new Map(axes.statuses.map(({ name, id }) => [name, id]));
  const columns = [...writtenMatrix(axes, group)].map(([status, column]) => {
    return [status, edited(column, axes.rows, group ?? {}, ids.get(status) ?? LATER)] as const;
  });
  return new Map(columns);
}

/** A field or status that is newer than an edit of a whole column or row follows that edit. */
function edited(column: Column, rows: readonly Row[], group: JsonObject, status: string): Column {
  let isEdited = false;
  const editOf = (...fields: string[]): Json | undefined => {
    const keys = [status, LATER].flatMap((each) => fields.map((it) => editKey(each, it)));
    const edit = keys.map((key) => group[key]).find((it) => it !== undefined);
    isEdited ||= edit !== undefined;
    return edit;
  };
  const levelOf = (path: string, ...fields: string[]): Level => {
    const edit = editOf(...fields, LATER);
    return LEVELS.find((level) => level === edit) ?? levelAt(column, path);
  };

  const ids = new Map(rows.map(({ path, id }) => [path, id]));
  const levels = new Map<string, Level>();
  for (const row of rows) {
    const level = levelOf(row.path, row.id, ids.get(row.parent ?? '') ?? LATER);
    levels.set(row.path, fitLevel(row, level));
  }
  const showsAny = [...levels.values()].some((level) => level !== 'hidden');
  levels.set(LATER, levelOf(LATER));
  const mayDelete = (editOf(DELETE) ?? column.delete) === true;
  if (!isEdited) return column;
  const isOpen = mayDelete || (rows.length > 0 ? showsAny : levels.get(LATER) !== 'hidden');
  return { levels, delete: mayDelete, isOpen };
}

const settledGroups = new WeakMap<JsonObject, { axes: Axes; settled: JsonObject }>();

/** Most changes to a type, such as a move on its canvas, leave its groups as they were. */
function settleOnce(axes: Axes, group: JsonObject): JsonObject {
  const known = settledGroups.get(group);
  const settled = known && deepEqual(known.axes, axes) ? known.settled : settleGroup(axes, group);
  settledGroups.set(group, { axes, settled });
  return settled;
}

function settleGroup(axes: Axes, group: JsonObject): JsonObject {
  const own = Object.entries(group).filter(([key]) => !key.startsWith(EDIT));
  if (own.length === Object.keys(group).length) return group;
  const matrix = matrixIn(axes, group);
  const settled = Object.fromEntries(own);
  if (!deepEqual(matrix, writtenMatrix(axes, group))) {
    settled.grants = grantsOf(axes.rows, matrix).map(withoutDefaults) as Json;
  }
  return inPlaceOf(group, settled);
}

const settledNodes = new WeakMap<JsonObject, JsonObject>();

/** The node itself if nothing in the list changes, and else the same copy of it each time. */
function settleList(
  node: JsonObject,
  key: string,
  settle: (item: JsonObject) => JsonObject,
): JsonObject {
  let settled = settledNodes.get(node);
  if (!settled) {
    const items = objectsAt(node, key);
    const list = items.map(settle);
    const isSame = list.every((item, index) => item === items[index]);
    settled = isSame ? node : inPlaceOf(node, { ...node, [key]: list });
    settledNodes.set(node, settled);
  }
  return settled;
}

/** The file with each group's edits turned into grants. */
export function settlePermissions(file: JsonObject): JsonObject {
  return settleList(file, 'types', (type) =>
    settleList(type, 'accessGroups', (group) => settleOnce(axesOf(type), group)),
  );
}
