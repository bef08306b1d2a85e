import type { Field } from '../fields/field';
import { ALL, and, NONE, or, type Filter } from '../filters/filter';
import type { App, DocumentType, Formula } from '../model/app';
import type { Grant } from '../model/app-file';
import { targetOf } from '../model/dependencies';
import type { User } from '../model/user';
import { holdsIn, principalsOfUser } from './members';

/** A grant, with the documents on which a user holds it. */
export interface HeldGrant {
  readonly grant: Grant;
  readonly on: Filter;
}

/** Whether the user sees `path` on whatever document the field `reference` points to. */
type SeesThrough = (reference: string, path: string) => boolean;

function mentions(list: readonly string[], field: Field): boolean {
  return list.includes(field.path) || (field.parent !== undefined && list.includes(field.parent));
}

export function covers(grant: Grant, list: Grant['view'], field: Field): boolean {
  return (list === '*' || mentions(list, field)) && !mentions(grant.except, field);
}

/** `*` and `items` do not name a computed field or column: they would give its inputs away. */
function names(grant: Grant, field: Field): boolean {
  return [grant.view, grant.edit].some((list) => list !== '*' && list.includes(field.path));
}

/**
 * For each path, the documents on which it is visible. Rights on one document and the guards in
 * a query both come from here, so the two cannot disagree.
 */
export function visibilityByPath(
  type: DocumentType,
  held: readonly HeldGrant[],
  seesThrough: SeesThrough,
): Map<string, Filter> {
  const visibility = new Map<string, Filter>();
  const whereVisible = (path: string): Filter => visibility.get(path) ?? NONE;
  const show = (field: Field, on: Filter): void => {
    visibility.set(field.path, or(whereVisible(field.path), on));
    if (field.parent) visibility.set(field.parent, or(whereVisible(field.parent), on));
  };
  const granting = (field: Field): HeldGrant[] =>
    held.filter(
      ({ grant }) => covers(grant, grant.view, field) || covers(grant, grant.edit, field),
    );
  const whereAny = (grants: HeldGrant[]): Filter => or(...grants.map(({ on }) => on));
  const whereInputsVisible = ({ field, reads }: Formula): Filter => {
    const inputs = reads.map(({ path, through: [reference] }) => {
      if (reference) return seesThrough(reference, path) ? whereVisible(reference) : NONE;
      const input = type.paths.get(path);
      // Lines that are only counted give no column away. Lines made into text give all of them.
      const columns = field.kind === 'text' ? [...(input?.columns?.values() ?? [])] : [];
      return input ? and(...[input, ...columns].map((each) => whereVisible(each.path))) : ALL;
    });
    return and(...inputs);
  };

  for (const field of type.paths.values()) {
    if (field.computed === undefined) show(field, whereAny(granting(field)));
  }
  for (const formula of type.formulas) {
    const grants = granting(formula.field);
    const named = grants.filter(({ grant }) => names(grant, formula.field));
    show(formula.field, or(whereAny(named), and(whereAny(grants), whereInputsVisible(formula))));
  }
  return visibility;
}

/** The paths that these grants show on a document where all of them hold. */
export function pathsViewed(
  type: DocumentType,
  grants: readonly Grant[],
  seesThrough: SeesThrough,
): Set<string> {
  const held = grants.map((grant) => ({ grant, on: ALL }));
  const visibility = visibilityByPath(type, held, seesThrough);
  return new Set([...type.paths.keys()].filter((path) => visibility.get(path) === ALL));
}

/**
 * The paths that a user sees on every document of a type, whatever its values and status, or
 * undefined if there may be documents that the user does not see.
 */
export function pathsAlwaysViewed(type: DocumentType, user: User): Set<string> | undefined {
  if (user.admin) return new Set(type.paths.keys());
  const mine = principalsOfUser(user);
  const grants = type.definition.accessGroups
    .filter((group) => group.members.some((member) => mine.has(member)))
    .flatMap((group) => group.grants);

  let always = [...type.paths.keys()];
  for (const status of type.statuses.keys()) {
    const holding = grants.filter((grant) => holdsIn(grant, status));
    if (holding.length === 0) return undefined;
    const view = pathsViewed(type, holding, () => false);
    always = always.filter((path) => view.has(path));
  }
  return new Set(always);
}

export function seesThrough(app: App, type: DocumentType, user: User): SeesThrough {
  return (reference, path) => {
    const target = app.types.get(targetOf(type, reference) ?? '');
    const always = target && pathsAlwaysViewed(target, user);
    return always !== undefined && (always.has(path) || !target?.paths.has(path));
  };
}
