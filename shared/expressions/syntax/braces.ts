import { ExpressionError, type Span } from '../errors';

/** A stretch of plain text, or the inside of a pair of double braces. */
export interface Piece extends Span {
  readonly isExpression: boolean;
}

/** Cuts text at its `{{ }}`. `opening` must be global, and finds the next `{{`. */
export function splitAtBraces(source: string, within: Span, opening: RegExp): Piece[] {
  const text = source.slice(0, within.to);
  const pieces: Piece[] = [];
  let position = within.from;
  for (;;) {
    const open = find('{{', opening, text, position) ?? text.length;
    if (open > position) pieces.push({ from: position, to: open, isExpression: false });
    if (open === text.length) return pieces;

    const close = find('}}', QUOTED_OR_CLOSING, text, open + 2);
    if (close === undefined) {
      const message = 'This {{ is never closed: a }} or a closing quote is missing.';
      throw new ExpressionError(message, { from: open, to: text.length });
    }
    pieces.push({ from: open + 2, to: close, isExpression: true });
    position = close + 2;
  }
}

const QUOTED_OR_CLOSING = /"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|\}\}/gs;

/** Finds the first match that is `wanted`. The pattern's other matches are stretches to skip. */
function find(wanted: string, pattern: RegExp, text: string, from: number): number | undefined {
  pattern.lastIndex = from;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (match[0] === wanted) return match.index;
  }
  return undefined;
}
