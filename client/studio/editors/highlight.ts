import type { Extension, Range } from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';
import type { SyntaxNodeRef } from '@lezer/common';
import { ExpressionError, type Span } from '#shared/expressions/errors';
import { splitAtBraces } from '#shared/expressions/syntax/braces';
import { parser } from '#shared/expressions/syntax/parser.generated';

export type Mode = 'expression' | 'template' | 'filter';

const filterParser = parser.configure({ dialect: 'filter' });

/** By the grammar's node names. The classes are those that JavaScript gets too. */
const TOKENS: Readonly<Record<string, string>> = {
  Number: 'number',
  String: 'string',
  Interpolation: 'string',
  True: 'bool',
  False: 'bool',
  Null: 'bool',
  And: 'keyword',
  Or: 'keyword',
  Not: 'keyword',
  In: 'keyword',
  Name: 'propertyName',
  QuotedName: 'propertyName',
};

/** The stretches of a source that are code. A template's last one may still be unclosed. */
export function codeIn(source: string, mode: Mode): Span[] {
  const whole = { from: 0, to: source.length };
  if (mode !== 'template') return [whole];
  try {
    return splitAtBraces(source, whole, /\{\{(?!\{)/g).filter((piece) => piece.isExpression);
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    return [...codeIn(source.slice(0, error.from), mode), { from: error.from + 2, to: error.to }];
  }
}

function tokenOf({ name, node }: SyntaxNodeRef): string | undefined {
  if (name === 'String' && node.parent?.name === 'Index') return 'propertyName';
  if (name === 'Name' && node.parent?.name === 'Call' && !node.prevSibling) return 'keyword';
  return TOKENS[name];
}

function decorationsOf(source: string, mode: Mode): DecorationSet {
  const marks: Range<Decoration>[] = [];
  const mark = (token: string, from: number, to: number): void => {
    if (from < to) marks.push(Decoration.mark({ class: `tok-${token}` }).range(from, to));
  };
  for (const { from, to } of codeIn(source, mode)) {
    if (mode === 'template') mark('braces', from - 2, Math.min(to + 2, source.length));
    (mode === 'filter' ? filterParser : parser).parse(source.slice(from, to)).iterate({
      enter(node) {
        const token = tokenOf(node);
        if (token) mark(token, from + node.from, from + node.to);
      },
    });
  }
  return Decoration.set(marks, true);
}

export function highlighting(mode: Mode): Extension {
  return EditorView.decorations.compute(['doc'], ({ doc }) => decorationsOf(doc.toString(), mode));
}
