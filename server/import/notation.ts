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
};

const IN_WORDS = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

/** Values that the world writes in two ways, which one value alone may not tell apart. */
interface Styles<Style extends string> {
  readonly hint: keyof Hints;
  readonly rivals: readonly [Style, Style];
  readonly expected: string;
  read(text: string, style: Style): string | undefined;
}

interface Example {
  readonly row: number;
  readonly text: string;
}

/** How one column writes its numbers or dates. It is shown every value before it reads any. */
export class Notation<Style extends string = string> {
  #style: Style | undefined;
  /** For each style, the first value that only it can read. */
  readonly #proofs = new Map<Style, Example>();
  #doubt: Example | undefined;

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
    if (first === second) return;
    const proven = rivals[first === undefined ? 1 : 0];
    if (first !== undefined && second !== undefined) this.#doubt ??= { row, text };
    else if (!this.#proofs.has(proven)) this.#proofs.set(proven, { row, text });
  }

  /** Refuses to guess: a wrong guess would be a thousandfold or months off, and look fine. */
  decide(): void {
    const { hint, rivals, read } = this.styles;
    const [proven, other] = this.#proofs.keys();
    const doubt = proven ? undefined : this.#doubt;
    this.#style ??= proven ?? rivals[0];
    if (!other && !doubt) return;

    const cite = ({ row, text }: Example): string => `${quoted(text)} in row ${row}`;
    const readings = rivals.map((style) => read(doubt?.text ?? '', style)).join(' or ');
    const cause = doubt
      ? `${cite(doubt)} could be ${readings}`
      : `${[...this.#proofs.values()].map(cite).join(' and ')} are written in different ways`;
    const answers = rivals.map((style) => {
      const reading = read((doubt ?? this.#proofs.get(style))?.text ?? '', style) ?? '';
      const shown = hint === 'decimal' ? reading : IN_WORDS.format(new Date(reading.slice(0, 10)));
      return { value: style, label: `${STYLE_LABELS[style]}: ${shown}` };
    });
    const message = `In the column ${quoted(this.heading)}, ${cause}.`;
    throw new Ambiguity({ name: hint, message, answers });
  }

  read(text: string): string {
    const { rivals, expected, read } = this.styles;
    const value = read(text, this.#style ?? rivals[0]);
    if (value !== undefined) return value;
    throw new Refusal('invalid', `${this.heading}: ${quoted(text)} is not ${expected}.`);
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
    expected: field.kind === 'date' ? 'a date that exists' : 'a date and time that exists',
    read: (text, order) => (field.kind === 'date' ? readDate : readDateTime)(narrowed(text), order),
  };
  return new Notation<string>(heading, styles, hints.dateOrder);
}

/** What Docket itself shows beside a field's number. */
export function decorationOf(field: Field): string | undefined {
  if (field.type === 'decimal') return field.unit;
  return field.type === 'sequence' ? field.prefix : undefined;
}
