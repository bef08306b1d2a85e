import { deepEqual } from 'fast-equals';
import { isDerived, type Field } from '../fields/field';
import type { Grant } from '../model/app-file';
import { columnOf, LATER, levelAt, rankOf, type Column, type Level, type Matrix } from './matrix';

type Right = 'view' | 'edit';

const NOTHING: Grant = { view: [], edit: [], except: [], delete: false };

/** Few grants that say what a matrix says: first what holds in every status, then the rest. */
export function grantsOf(fields: readonly Field[], matrix: Matrix): Grant[] {
  const common = grantsFor(fields, leastOf([...matrix.values()]), []);
  const shared = new Map<string, Grant & { statuses: string[] }>();
  for (const [status, column] of matrix) {
    for (const grant of status === LATER ? [] : grantsFor(fields, column, common)) {
      const key = JSON.stringify(grant);
      shared.set(key, { statuses: [...(shared.get(key)?.statuses ?? []), status], ...grant });
    }
  }
  return [...common, ...shared.values()];
}

/** A grant as a person would write it, without its defaults. */
export function withoutDefaults(grant: Grant): Partial<Grant> {
  const isSaid = ([key, value]: [string, unknown]): boolean =>
    !deepEqual(value, NOTHING[key as keyof Grant]);
  return Object.fromEntries(Object.entries(grant).filter(isSaid));
}

function leastOf(columns: readonly Column[]): Column {
  const lower = (a: Level, b: Level): Level => (rankOf(a) < rankOf(b) ? a : b);
  const least = (path: string): Level => columns.map((it) => levelAt(it, path)).reduce(lower);
  return {
    levels: new Map([...(columns[0]?.levels.keys() ?? [])].map((path) => [path, least(path)])),
    delete: columns.every((it) => it.delete),
    isOpen: columns.every((it) => it.isOpen),
  };
}

/** The grants that raise what is `held` to the target. */
function grantsFor(fields: readonly Field[], target: Column, held: readonly Grant[]): Grant[] {
  if (!target.isOpen) return [];
  const grants: Grant[] = [];
  const soFar = (): Column => columnOf(fields, [...held, ...grants]);
  const add = (part: Partial<Grant> | undefined): void => {
    if (part) grants.push({ ...NOTHING, ...part });
  };
  for (const right of ['edit', 'view'] as const) add(wildcard(fields, right, target, soFar()));
  for (const right of ['edit', 'view'] as const) add(listing(fields, right, target, soFar()));

  const [last, previous] = [grants.at(-1), grants.at(-2)];
  const isPlain = (it: Grant): boolean => it.except.length === 0;
  if (last && previous?.view.length === 0 && last.edit.length === 0) {
    if (isPlain(last) && isPlain(previous)) grants.splice(-2, 2, { ...previous, view: last.view });
  }
  if (target.delete && !soFar().delete) add({ ...grants.pop(), delete: true });
  if (!soFar().isOpen) add({});
  return grants;
}

/** Nobody edits a derived field, so `edit` gives no more of it than `view` does. */
function allows(target: Column, right: Right, field: Field): boolean {
  return rankOf(levelAt(target, field.path)) >= rankOf(isDerived(field) ? 'view' : right);
}

function lacking(fields: readonly Field[], target: Column, held: Column): Field[] {
  return fields.filter(({ path }) => rankOf(levelAt(held, path)) < rankOf(levelAt(target, path)));
}

/** To list such a field would show it even to those who do not see its inputs. */
function followsInputs(target: Column, field: Field): boolean {
  return field.computed !== undefined && levelAt(target, field.path) === 'view';
}

function wildcard(
  fields: readonly Field[],
  right: Right,
  target: Column,
  held: Column,
): Partial<Grant> | undefined {
  const reaches = (column: Column): boolean => rankOf(levelAt(column, LATER)) >= rankOf(right);
  const isOnlyWay =
    right === 'view' && lacking(fields, target, held).some((it) => followsInputs(target, it));
  if (!reaches(target) || (reaches(held) && !isOnlyWay)) return undefined;
  const barred = fields.filter((field) => !allows(target, right, field));
  const paths = barred.map(({ path }) => path);
  const except = barred.filter(({ parent = '' }) => !paths.includes(parent));
  return { [right]: '*', except: except.map(({ path }) => path) };
}

function listing(
  fields: readonly Field[],
  right: Right,
  target: Column,
  held: Column,
): Partial<Grant> | undefined {
  const wanted = lacking(fields, target, held).filter(
    ({ path }) => (levelAt(target, path) === 'edit') === (right === 'edit'),
  );
  const isWayIn = (lines: Field): boolean =>
    allows(target, right, lines) &&
    wanted.some((it) => it.parent === lines.path && followsInputs(target, it));
  const listed = fields.filter(
    (it) => (wanted.includes(it) || isWayIn(it)) && !followsInputs(target, it),
  );
  const isInListed = ({ parent }: Field): boolean => listed.some(({ path }) => path === parent);

  const named = listed.filter((it) => !isInListed(it) || it.computed !== undefined);
  const except = fields.filter((it) => isInListed(it) && !allows(target, right, it));
  if (named.length === 0) return undefined;
  return { [right]: named.map(({ path }) => path), except: except.map(({ path }) => path) };
}
