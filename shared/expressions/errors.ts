/** A stretch of source text, in UTF-16 offsets. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

const NOWHERE: Span = { from: 0, to: 0 };

/**
 * A fault in an expression, filter or template. Its message may reach any user, so it never
 * quotes a value that was read: that could be a secret or a hidden field.
 */
export class ExpressionError extends Error {
  override readonly name = 'ExpressionError';
  from: number;
  to: number;

  constructor(message: string, span: Span = NOWHERE) {
    super(message);
    this.from = span.from;
    this.to = span.to;
  }
}

/** Runs `work`, and points a fault that has no place yet at `span`. */
export function at<Result>(span: Span, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof ExpressionError && error.to === NOWHERE.to) {
      error.from = span.from;
      error.to = span.to;
    }
    throw error;
  }
}
