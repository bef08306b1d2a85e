import type { Document, Json, Line } from '../model/document';
import type { Person, User } from '../model/user';

/** How a field's JSON value behaves in expressions and filters. */
export type ValueKind =
  | 'text'
  | 'integer'
  | 'decimal'
  | 'boolean'
  | 'date'
  | 'datetime'
  | 'lines'
  /** A structured value, which can only be copied or tested for emptiness. */
  | 'object';

/** The little that expressions need to know about a field. */
export interface FieldShape {
  readonly name: string;
  readonly kind: ValueKind;
  /** The type that a reference points to. */
  readonly to?: string;
  readonly indexed?: boolean;
  readonly columns?: ReadonlyMap<string, FieldShape>;
}

export interface TypeShape {
  readonly name: string;
  readonly fields: ReadonlyMap<string, FieldShape>;
}

/** Everything that an expression can read. A root that is left out is empty. */
export interface Scope {
  readonly types: ReadonlyMap<string, TypeShape>;
  /** The instant of `NOW()`, as `2027-04-03T08:00:00.000Z`. */
  readonly now: string;
  readonly timezone: string;
  /** `F`, `L`, `REF`, `DOC`, and `NEW` in a trigger. */
  readonly document?: Document;
  /** `SRL`: one line of the lines field named `field`. */
  readonly line?: { readonly field: string; readonly values: Line };
  readonly user?: User;
  /** `V`. Holds JSON, results of expressions, and documents wrapped in `DocumentValue`. */
  readonly variables?: ReadonlyMap<string, unknown>;
  /** `ITEM`, with the same kinds of value as a variable. */
  readonly item?: unknown;
  /** `EVENT`. With no `document`, as in an event action's filter, `F` reads this too. */
  readonly event?: Json;
  /** `OLD`, `CRUD` and `AUDIT`, in a trigger. */
  readonly change?: {
    readonly old: Document;
    /** Left out where `NEW` is the running document itself. */
    readonly new?: Document;
    readonly crud: 'create' | 'update' | 'delete';
    readonly audit: Json;
  };
  /** Finds the target of a `REF`. Whatever it throws passes through the evaluation untouched. */
  find?(id: string): Document | undefined;
  /** Finds a user other than `user`, for `FULLNAME`. */
  person?(username: string): Person | undefined;
  /** Reads a `SECRET`. Whatever it throws passes through. */
  secret?(name: string): string | undefined;
  /** Called before each read of a field (`title`) or column (`items.price`), and may throw. */
  beforeRead?(document: Document, path: string): void;
}
