import { checkExpression, type Root } from '#shared/expressions/check';
import { isDerived } from '#shared/fields/field';
import type { App, DocumentType } from '#shared/model/app';

const ROOTS = new Set<Root>(['F', 'L', 'SRL', 'DOC']);

/** Gives back a condition that a visitor's page can work out, and so names nothing hidden (G6). */
export type Sieve = (condition: string | undefined, line?: string) => string | undefined;

export function sieveFor({ types }: App, type: DocumentType, view: ReadonlySet<string>): Sieve {
  // The page has no formulas and no other documents.
  const isAtHand = (path: string): boolean => {
    const field = type.paths.get(path);
    if (!field) return path === 'status';
    return view.has(path) && !isDerived(field) && field.type !== 'reference';
  };
  return (condition, line) => {
    if (condition === undefined) return undefined;
    const { problems, reads } = checkExpression(condition, { types, type, line, roots: ROOTS });
    const isKnown = reads.every(({ path, through }) => through.length === 0 && isAtHand(path));
    return problems.length === 0 && isKnown ? condition : undefined;
  };
}
