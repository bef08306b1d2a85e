import { parseMember } from '../access/members';
import { checkExpression, type Root } from '../expressions/check';
import type { Dependent, DocumentType, Formula } from './app';

/** A stored value must follow from documents alone: not from the clock, a user or a variable. */
export const FORMULA_ROOTS: ReadonlySet<Root> = new Set(['F', 'L', 'SRL', 'REF', 'DOC']);

/** A type's formulas in working order. One that is part of a circle is left out. */
export function formulasOf(
  type: DocumentType,
  types: ReadonlyMap<string, DocumentType>,
): Formula[] {
  const waiting = new Map<string, Formula>();
  for (const field of type.paths.values()) {
    if (field.computed === undefined) continue;
    const context = { types, type, line: field.parent, roots: FORMULA_ROOTS };
    const { reads, roots } = checkExpression(field.computed, context);
    const staysInLine =
      roots.size === 1 && roots.has('SRL') && reads.every(({ through }) => through.length === 0);
    waiting.set(field.path, { field, source: field.computed, reads, staysInLine });
  }

  const isReady = ({ reads }: Formula): boolean =>
    reads.every(({ path, through }) => !waiting.has(through[0] ?? path));
  const ordered: Formula[] = [];
  for (;;) {
    const ready = [...waiting.values()].filter(isReady);
    if (ready.length === 0) return ordered;
    for (const formula of ready) waiting.delete(formula.field.path);
    ordered.push(...ready);
  }
}

export function dependentsOf(target: DocumentType, types: readonly DocumentType[]): Dependent[] {
  return types.flatMap((type) =>
    [...referencesFollowed(type)]
      .filter((name) => targetOf(type, name) === target.name)
      .map((field) => ({ type: type.name, field })),
  );
}

function referencesFollowed(type: DocumentType): Set<string> {
  const byFormulas = type.formulas.flatMap(({ reads }) => reads.flatMap((read) => read.through));
  const byMembers = type.definition.accessGroups
    .flatMap((group) => group.members.map(parseMember))
    .flatMap((member) => (member?.kind === 'related' ? [member.field] : []));
  return new Set([...byFormulas, ...byMembers]);
}

/** The name of the type that a reference field or column points to. */
export function targetOf(type: DocumentType, path: string): string | undefined {
  const field = type.paths.get(path);
  return field?.type === 'reference' ? field.to : undefined;
}
