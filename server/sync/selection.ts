import { guardFor } from '#shared/access/guard';
import { ExpressionError } from '#shared/expressions/errors';
import { bindFilter } from '#shared/filters/bind';
import { ALL, NONE, type Filter } from '#shared/filters/filter';
import { matcher } from '#shared/filters/match';
import type { App, DocumentType } from '#shared/model/app';
import type { Document } from '#shared/model/document';
import type { User } from '#shared/model/user';
import { hashOf } from './hash';

/** What a user's devices keep of one type. */
export interface Selection {
  readonly type: DocumentType;
  readonly filter: Filter;
  readonly scope: string;
  /** Left out where there is no offline filter to read it. */
  readonly hour?: string;
  matches(document: Document): boolean;
}

export function selectionOf(app: App, type: DocumentType, user: User, hour: string): Selection {
  const { offline } = type.definition;
  const wanted = offline.limit === 0 ? NONE : wantedBy(app, type, user, hour);
  const filter = guardFor(app, type, user).filter(wanted);
  return {
    type,
    filter,
    scope: hashOf([wanted, offline.limit, user.groups, user.admin, accessTerms(app, type)]),
    hour: offline.filter ? hour : undefined,
    matches: matcher(filter),
  };
}

/** A filter that fails for one user, or at one time, must not keep a device from its work. */
function wantedBy({ types, timezone }: App, type: DocumentType, user: User, now: string): Filter {
  try {
    return bindFilter(type.definition.offline.filter ?? '', type, { types, timezone, now, user });
  } catch (error) {
    if (error instanceof ExpressionError) return ALL;
    throw error;
  }
}

/** Whatever in the app bears on which documents and fields of a type a user sees. */
function accessTerms(app: App, type: DocumentType): unknown {
  const readFrom = [...app.types.values()].filter((other) =>
    other.dependents.some((dependent) => dependent.type === type.name),
  );
  return [type, ...readFrom].map(({ definition, paths, statuses }) => [
    definition.accessGroups.map(({ members, grants }) => [members, grants]),
    [...paths.values()].map(({ path, computed }) => [path, computed]),
    [...statuses.keys()],
  ]);
}
