import type { Document } from '../model/document';
import type { User } from '../model/user';
import { ExpressionError, type Span } from './errors';
import type { ValueKind } from './scope';
import { suggestion } from './suggest';

/** The ways into a document. Each is also a root, which reads the running document. */
export const SECTIONS = ['F', 'L', 'REF', 'DOC'] as const;
export type Section = (typeof SECTIONS)[number];

export const NAMED_ROOTS = [
  ...SECTIONS,
  ...(['SRL', 'USER', 'V', 'EVENT', 'ITEM', 'SECRET', 'OLD', 'NEW', 'CRUD', 'AUDIT'] as const),
];
export type NamedRoot = (typeof NAMED_ROOTS)[number];

/** What an expression can depend on. `CLOCK` stands for `NOW()` and `TODAY()`. */
export type Root = NamedRoot | 'CLOCK';

/** Something that every document has, beside its fields. */
export interface Property {
  /** Its name in reads, filters and sorts. */
  readonly path: string;
  readonly key: Exclude<keyof Document, 'fields' | 'members' | 'comments'>;
  readonly kind: ValueKind;
}

export const PROPERTIES: readonly Property[] = [
  { path: '_id', key: 'id', kind: 'text' },
  { path: 'status', key: 'status', kind: 'text' },
  { path: '_type', key: 'type', kind: 'text' },
  { path: '_version', key: 'version', kind: 'integer' },
  { path: '_createdBy', key: 'createdBy', kind: 'text' },
  { path: '_createdAt', key: 'createdAt', kind: 'datetime' },
  { path: '_updatedAt', key: 'updatedAt', kind: 'datetime' },
  { path: '_statusAt', key: 'statusAt', kind: 'datetime' },
];

/** Finds a property with or without its underscore. */
export function findProperty(name: string): Property | undefined {
  return PROPERTIES.find(({ path, key }) => name === path || name === key);
}

export function propertyNamed(name: string, span?: Span): Property {
  const property = findProperty(name);
  if (property) return property;
  const names = PROPERTIES.map(({ key }) => key);
  throw new ExpressionError(`DOC has no "${name}".${suggestion(name, names)}`, span);
}

export const USER_KEYS = {
  name: 'username',
  displayName: 'displayName',
  email: 'email',
  groups: 'groups',
  admin: 'admin',
} as const satisfies Record<string, keyof User>;
