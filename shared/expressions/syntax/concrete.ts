import type { SyntaxNode, SyntaxNodeRef, Tree } from '@lezer/common';
import { ExpressionError } from '../errors';
import { MAX_NESTING, MAX_SOURCE_LENGTH } from '../limits';
import { parser } from './parser.generated';

export type Dialect = 'expression' | 'filter';

const PARSERS = { expression: parser, filter: parser.configure({ dialect: 'filter' }) };
const STRICT_PARSERS = {
  expression: PARSERS.expression.configure({ strict: true }),
  filter: PARSERS.filter.configure({ strict: true }),
};

// Not translated: the grammar's names.
const NESTING = new Set(['Group', 'Call', 'List', 'Binding', 'Negation', 'Signed', 'Power']);

const HINTS: readonly (readonly [RegExp, string])[] = [
  [/^["']/, 'Check that each text has its closing quote, and an operator or comma before it.'],
  [/^[“”‘’„]/, 'Text goes between straight quotes: " or \'.'],
  [/^;/, 'Separate values with commas.'],
  [/^,/, 'Decimals are written with a point, and commas only separate values in brackets.'],
  [/^\{/, 'Double braces belong in templates and filters. Leave them out here.'],
  [/^&/, 'Write AND to combine conditions.'],
  [/^\|/, 'Write OR to combine conditions.'],
  [/^!(?!=)/, 'Write NOT to turn a condition around.'],
  [/^[=<>!]/, 'Compare two values at a time, with one of = <> < <= > >=.'],
];

/** Runs the grammar. `offset` is where `text` starts in the source that faults point into. */
export function parseConcrete(text: string, dialect: Dialect, offset: number): SyntaxNode {
  if (text.length > MAX_SOURCE_LENGTH) {
    const span = { from: offset, to: offset + text.length };
    throw new ExpressionError('This is longer than the limit of 100,000 characters.', span);
  }
  const parse = STRICT_PARSERS[dialect].startParse(text);
  let tree: Tree | null = null;
  try {
    while (!tree) tree = parse.advance();
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // The parser also gives up on thousands of open brackets, which is no fault of syntax.
    assertShallow(PARSERS[dialect].parse(text.slice(0, parse.parsedPos)), offset);
    throw unexpected(text, parse.parsedPos, offset);
  }
  assertShallow(tree, offset);
  return tree.topNode;
}

function assertShallow(tree: Tree, offset: number): void {
  let depth = 0;
  tree.iterate({
    enter(node) {
      if (!nests(node) || ++depth <= MAX_NESTING) return;
      throw new ExpressionError(`This is nested deeper than the limit of ${MAX_NESTING} levels.`, {
        from: offset + node.from,
        to: offset + node.to,
      });
    },
    leave(node) {
      if (nests(node)) depth--;
    },
  });
}

/** The brackets of `F["total"]` are not nesting, but those of `V[V["name"]]` are. */
function nests(node: SyntaxNodeRef): boolean {
  return NESTING.has(node.name) || (node.name === 'Index' && !node.node.getChild('String'));
}

function unexpected(text: string, position: number, offset: number): ExpressionError {
  const rest = text.slice(position).trimStart();
  const [token] = /^(\w{1,40}|[<>!=]{1,2}|\{\{|\}\}|.)/su.exec(rest) ?? [];
  if (token === undefined) {
    const message =
      text.trim() === ''
        ? 'An expression is needed here.'
        : 'This ends too soon: a value or a closing bracket is missing.';
    return new ExpressionError(message, { from: offset, to: offset + text.length });
  }
  const from = offset + text.length - rest.length;
  if (token === '}}' && text.slice(0, position).trimEnd().endsWith('{{')) {
    return new ExpressionError('A value is missing here.', { from, to: from + token.length });
  }
  const isAsInSpreadsheets = token === '=' && rest === text.trimStart();
  const hint = isAsInSpreadsheets
    ? 'A formula needs no = in front.'
    : HINTS.find(([pattern]) => pattern.test(token))?.[1];
  const message = `Did not expect ${token} here.${hint ? ` ${hint}` : ''}`;
  return new ExpressionError(message, { from, to: from + token.length });
}
