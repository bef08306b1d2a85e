import type { Field } from '#shared/fields/field';
import type { ImportOptions } from '#shared/model/import';
import { Refusal } from '#shared/model/problem';
import { Ambiguity } from './ambiguity';
import { readDate, readDateTime, type DateOrder } from './dates';
import { readNumber, type DecimalMark } from './numbers';
import { narrowed, quoted } from './table';

/** What the caller has said about the file. It holds for every column. */
export type Hints = Pick<ImportOptions, 'decimal' | 'dateOrder'>;

const STYLE_LABELS: Record<string, string> = {
  point: 'Decimal point',
  comma: 'Decimal comma',
  dmy: 'Day first',
  mdy: 'Month first',
  ymd: 'Year first',
};

const IN_WORDS = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

/** Values that the world writes in two ways, which one value alone may not tell apart. */
interface Styles<Style extends string> {
  readonly hint: keyof Hints;
  readonly rivals: readonly [Style, Style];
  /** A third that is never taken unasked, and is in doubt only if every value has this shape. */
  readonly outsider?: { readonly style: Style; readonly shape: RegExp };
  readonly expected: string;
  read(text: string, style: Style): string | undefined;
}

interface Example {
  readonly row: number;
  readonly text: string;
}

function cite({ row, text }: Example): string {
  return `${quoted(text)} in row ${row}`;
}

/** How one column writes its numbers or dates. It is shown every value before it reads any. */
export class Notation<Style extends string = string> {
  #style: Style | undefined;
  /** For each style, the first value that only it can read. */
  readonly #proofs = new Map<Style, Example>();
  #doubt: Example | undefined;
  /** The first value that the outsider reads otherwise, or null once it is ruled out. */
  #outside: Example | null | undefined;

  constructor(
    readonly heading: string,
    readonly styles: Styles<Style>,
    hinted: Style | undefined,
  ) {
    this.#style = hinted;
  }

  observe(text: string, row: number): void {
    if (this.#style) return;
    const { rivals, read } = this.styles;
    const [first, second] = rivals.map((style) => read(text, style));
    this.#observeOutside({ row, text }, first ?? second);
    if (first === second) return;
    const proven = rivals[first === undefined ? 1 : 0];
    if (first !== undefined && second !== undefined) this.#doubt ??= { row, text };
    else if (!this.#proofs.has(proven)) this.#proofs.set(proven, { row, text });
  }

  /** Refuses to guess: a wrong guess would be a thousandfold or months off, and look fine. */
  decide(): void {
    const { rivals, outsider } = this.styles;
    const [proven, other] = this.#proofs.keys();
    const open = proven && !other ? [proven] : rivals;
    this.#style ??= proven ?? rivals[0];
    if (outsider && this.#outside) this.#askOf(this.#outside, [...open, outsider.style]);
    if (!proven && this.#doubt) this.#askOf(this.#doubt, rivals);
    if (!other) return;
    const examples = [...this.#proofs.values()].map(cite).join(' and ');
    const proofs = [...this.#proofs].sort(([a], [b]) => rivals.indexOf(a) - rivals.indexOf(b));
    this.#ask(`${examples} are written in different ways`, proofs);
  }

  read(text: string): string {
    const { rivals, expected, read } = this.styles;
    const value = read(text, this.#style ?? rivals[0]);
    if (value !== undefined) return value;
    throw new Refusal('invalid', `${this.heading}: ${quoted(text)} is not ${expected}.`);
  }

  #observeOutside(example: Example, usual: string | undefined): void {
    const { outsider, read } = this.styles;
    if (!outsider || this.#outside === null || usual === undefined) return;
    const reading = outsider.shape.test(example.text) && read(example.text, outsider.style);
    if (!reading) this.#outside = null;
    else if (reading !== usual) this.#outside ??= example;
  }

  #askOf(example: Example, styles: readonly Style[]): never {
    const readings = styles.flatMap((style) => this.styles.read(example.text, style) ?? []);
    const cause = `${cite(example)} could be ${[...new Set(readings)].join(' or ')}`;
    this.#ask(
      cause,
      styles.map((style) => [style, example]),
    );
  }

  #ask(cause: string, examples: readonly [Style, Example][]): never {
    const { hint, read } = this.styles;
    const answers = examples.flatMap(([style, { text }]) => {
      const reading = read(text, style);
      if (reading === undefined) return [];
      const shown = hint === 'decimal' ? reading : IN_WORDS.format(new Date(reading.slice(0, 10)));
      return { value: style, label: `${STYLE_LABELS[style]}: ${shown}` };
    });
    const message = `In the column ${quoted(this.heading)}, ${cause}.`;
    throw new Ambiguity({ name: hint, message, answers });
  }
}

export function notationOf(field: Field, heading: string, hints: Hints): Notation | undefined {
  if (field.kind === 'integer' || field.kind === 'decimal') {
    const styles: Styles<DecimalMark> = {
      hint: 'decimal',
      rivals: ['point', 'comma'],
      expected: hints.decimal ? `a number with a decimal ${hints.decimal}` : 'a number',
      read: (text, mark) => readNumber(narrowed(text), mark, decorationOf(field)),
    };
    return new Notation<string>(heading, styles, hints.decimal);
  }
  if (field.kind !== 'date' && field.kind !== 'datetime') return undefined;
  const styles: Styles<DateOrder> = {
    hint: 'dateOrder',
    rivals: ['dmy', 'mdy'],
    outsider: { style: 'ymd', shape: /^\d\d-\d\d-\d\d(?!\d)/ },
    expected:
      field.kind === 'date'
        ? 'a date that exists, such as 2027-04-23'
        : 'a date and time that exists, such as 2027-04-23 14:30',
    read: (text, order) => (field.kind === 'date' ? readDate : readDateTime)(narrowed(text), order),
  };
  return new Notation<string>(heading, styles, hints.dateOrder);
}

/** What Docket itself shows beside a field's number. */
export function decorationOf(field: Field): string | undefined {
  if (field.type === 'decimal') return field.unit;
  return field.type === 'sequence' ? field.prefix : undefined;
}
