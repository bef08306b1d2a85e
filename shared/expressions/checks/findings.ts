import { ExpressionError, type Span } from '../errors';
import type { Root } from '../roots';
import type { TypeShape } from '../scope';

/** Where an expression stands in the app. */
export interface CheckContext {
  readonly types: ReadonlyMap<string, TypeShape>;
  /** The type of the running document. Without one, `F` is untyped event info. */
  readonly type?: TypeShape;
  /** The lines field that `SRL` is a line of. */
  readonly line?: string;
  /** The type of `ITEM`, where that is a document. */
  readonly itemType?: TypeShape;
  readonly roots: ReadonlySet<Root>;
}

export interface Problem {
  message: string;
  from: number;
  to: number;
}

/** A field, column or property of the running document, or of one that it refers to. */
export interface Read {
  path: string;
  /** The references followed to get there; empty for the running document. */
  through: string[];
}

export interface Checked {
  problems: Problem[];
  reads: Read[];
  roots: Set<Root>;
}

/** Collects what a check finds. */
export class Findings {
  readonly #problems: Problem[] = [];
  readonly #reads = new Map<string, Read>();
  readonly #roots = new Set<Root>();

  constructor(readonly context: CheckContext) {}

  get checked(): Checked {
    return { problems: this.#problems, reads: [...this.#reads.values()], roots: this.#roots };
  }

  report(message: string, { from, to }: Span): void {
    this.#problems.push({ message, from, to });
  }

  /** Runs `work`, and turns a fault that it throws into a problem. */
  attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      this.report(error.message, error);
      return undefined;
    }
  }

  read(path: string, through: readonly string[] | undefined): void {
    if (through) this.#reads.set([...through, path].join('/'), { path, through: [...through] });
  }

  /** Notes the use of a root, and tells whether it is allowed. */
  use(root: Root, span: Span): boolean {
    this.#roots.add(root);
    if (this.context.roots.has(root)) return true;
    this.report(`${root === 'CLOCK' ? 'NOW() and TODAY()' : root} cannot be used here.`, span);
    return false;
  }
}
