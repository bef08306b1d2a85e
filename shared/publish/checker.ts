import {
  checkExpression,
  checkTemplate,
  type CheckContext,
  type Checked,
  type Root,
} from '../expressions/check';
import type { ValueKind } from '../expressions/scope';
import { checkFilter } from '../filters/check';
import type { App, DocumentType } from '../model/app';

export type Path = readonly PropertyKey[];

/** Something that keeps an app from being published. `path` leads to it in the app file. */
export interface Fault {
  readonly path: Path;
  readonly message: string;
  /** The key has no meaning here, so no control shows it, and all that mends it is to remove it. */
  readonly isStray?: boolean;
}

export type Surroundings = Omit<CheckContext, 'types'>;

/** Says what is wrong with a piece of JavaScript. Only the server has a parser for it. */
export type SyntaxCheck = (code: string) => string | undefined;

export const DOCUMENT_ROOTS: readonly Root[] = ['F', 'L', 'REF', 'DOC', 'USER', 'CLOCK'];

const MAX_NAMED_RULE_USES = 10_000;

/** Collects the faults at one place in an app file, and under it. */
export class Checker {
  constructor(
    readonly app: App,
    readonly syntaxCheck?: SyntaxCheck,
    readonly faults: Fault[] = [],
    readonly path: Path = [],
    readonly budget = { namedRuleUses: MAX_NAMED_RULE_USES },
  ) {}

  at(...keys: PropertyKey[]): Checker {
    return new Checker(
      this.app,
      this.syntaxCheck,
      this.faults,
      [...this.path, ...keys],
      this.budget,
    );
  }

  /** A checker whose faults are not this one's. */
  apart(): Checker {
    return new Checker(this.app, this.syntaxCheck, [], [], this.budget);
  }

  /** Named rules that use each other twice over would take for ever to check (G12). */
  spend(): boolean {
    this.budget.namedRuleUses -= 1;
    if (this.budget.namedRuleUses >= 0) return true;
    this.report(
      `Named rules may be used at most ${MAX_NAMED_RULE_USES} times, counting inner uses`,
    );
    return false;
  }

  report(message: string): void {
    this.faults.push({ path: this.path, message });
  }

  reportStray(message: string): void {
    this.faults.push({ path: this.path, message, isStray: true });
  }

  /** Reports a name that is not among `known`. A name that is left out is fine. */
  knows(what: string, name: string | undefined, known: Iterable<string>): boolean {
    const names = [...known];
    if (name === undefined || names.includes(name)) return true;
    const choices = names.length > 0 ? `Choose from: ${names.join(', ')}` : 'There are none';
    this.report(`There is no ${what} named "${name}". ${choices}`);
    return false;
  }

  /** `known` is undefined if what is called does not exist, which is a fault of its own. */
  knowsParameters(given: object, known: readonly string[] | undefined): void {
    if (!known) return;
    for (const name of Object.keys(given)) this.at(name).knows('parameter', name, known);
  }

  knowsAll(what: string, list: '*' | readonly string[] | undefined, known: Iterable<string>): void {
    const names = [...known];
    if (list === '*') return;
    list?.forEach((name, index) => this.at(index).knows(what, name, names));
  }

  /** Checks each item of the list under `key`, and that no two share a name. */
  each<T extends { name: string }>(
    key: string,
    items: readonly T[],
    check?: (item: T, checker: Checker) => void,
  ): void {
    const seen = new Set<string>();
    items.forEach((item, index) => {
      const checker = this.at(key, index);
      const name = item.name.toLowerCase();
      if (seen.has(name)) checker.at('name').report(`The name "${item.name}" is used twice`);
      seen.add(name);
      check?.(item, checker);
    });
  }

  expression(source: string | undefined, around: Surroundings, expected?: ValueKind): void {
    if (source === undefined) return;
    this.#adopt(checkExpression(source, this.#context(around), expected));
  }

  template(source: string | undefined, around: Surroundings): void {
    if (source !== undefined) this.#adopt(checkTemplate(source, this.#context(around)));
  }

  filter(source: string | undefined, type: DocumentType, around: Surroundings): void {
    if (source !== undefined) this.#adopt(checkFilter(source, type, this.#context(around)));
  }

  script(code: string): void {
    const fault = this.syntaxCheck?.(code);
    if (fault) this.report(fault);
  }

  #context(around: Surroundings): CheckContext {
    return { ...around, types: this.app.types };
  }

  #adopt({ problems }: Checked): void {
    for (const { message, from } of problems) {
      this.report(`${message.replace(/\.$/, '')} (at character ${from + 1})`);
    }
  }
}
