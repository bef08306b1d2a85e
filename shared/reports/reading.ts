import { compileExpression } from '../expressions/compile';
import type { Scope } from '../expressions/scope';
import { compileTemplate } from '../expressions/template';
import { isTrue } from '../expressions/values';
import type { App } from '../model/app';
import type { Document } from '../model/document';
import type { Person, User } from '../model/user';

/** A masked document, with the paths that are left in it. */
export interface Seen {
  readonly document: Document;
  readonly view: ReadonlySet<string>;
}

/** All that a report is made from, apart from its template and the related documents. */
export interface Source extends Seen {
  readonly app: App;
  readonly user: User;
  readonly now: string;
  readonly timezone: string;
  /** Only a rule that makes the report itself has any. */
  readonly variables?: ReadonlyMap<string, unknown>;
  person(username: string): Person | undefined;
}

export type Find = (id: string) => Seen | undefined;

class Withheld extends Error {}

class Variables extends Map<string, unknown> {
  override get(name: string): unknown {
    if (!this.has(name)) throw new Withheld();
    return super.get(name);
  }
}

/**
 * Works out a template's expressions. One that reads something hidden has no result: taking the
 * value for empty would print a total of 0, or "no faults", as if that were so.
 */
export class Reading {
  readonly #scope: Scope;

  constructor(source: Source, find: Find) {
    const { app, document, user, now, timezone, person } = source;
    const seen = (id: string): Seen => {
      const found = id === document.id ? source : find(id);
      if (!found) throw new Withheld();
      return found;
    };
    this.#scope = {
      types: app.types,
      document,
      user,
      now,
      timezone,
      person,
      variables: new Variables(source.variables),
      find: (id) => seen(id).document,
      beforeRead({ id }, path) {
        if (!seen(id).view.has(path)) throw new Withheld();
      },
    };
  }

  text(template: string | undefined): string | undefined {
    if (template === undefined) return undefined;
    return unlessWithheld(() => compileTemplate(template).render(this.#scope).trim());
  }

  test(condition: string | undefined, line?: Scope['line']): boolean | undefined {
    if (condition === undefined) return true;
    const scope = { ...this.#scope, line };
    return unlessWithheld(() => isTrue(compileExpression(condition).evaluate(scope)));
  }
}

function unlessWithheld<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Withheld) return undefined;
    throw error;
  }
}
