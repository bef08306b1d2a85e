import { swapSeparators } from './language';

interface Pattern {
  readonly form: RegExp;
  /** Its words. Looking for these first spares nearly every pattern its regular expression. */
  readonly parts: readonly string[];
  /** The name of each placeholder, in the English order. */
  readonly slots: readonly string[];
  readonly translation: string;
}

const PLACEHOLDER = /\{(\w+)\}/g;

/** A phrase that says something about the name before it, as "is required" does. */
const PREDICATE = /^(is|has|holds|may|must|refers|takes) /;

/** A pattern with fewer letters, such as "{0} files", would fit the end of any sentence. */
const MIN_TELLING = 14;
const LONGEST_MATCHED = 600;

function patternOf(english: string, translation: string): Pattern {
  const parts = english.split(/\{\w+\}/);
  const escaped = parts.map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  const slots = [...english.matchAll(PLACEHOLDER)].map(([, slot = '']) => slot);
  return { form: new RegExp(`^${escaped.join('(.*?)')}$`), parts, slots, translation };
}

function weightOf({ parts }: Pattern): number {
  return parts.join('').length;
}

function standsAlone(pattern: Pattern): boolean {
  return weightOf(pattern) >= MIN_TELLING || /^\p{Lu}|[.?]$/u.test(pattern.parts.join('_'));
}

function isLabel(value: string): boolean {
  return /^\p{Lu}[^.:"]*$/u.test(value);
}

/** Finds the translation of a sentence that was made in English, with its values in it. */
export class Phrasebook {
  readonly #exact: ReadonlyMap<string, string>;
  readonly #phrases: Pattern[] = [];
  readonly #sentences: readonly Pattern[];

  constructor(catalog: Readonly<Record<string, string>>) {
    this.#exact = new Map(Object.entries(catalog));
    for (const [english, translation] of this.#exact) {
      if (english.includes('{0}')) this.#phrases.push(patternOf(english, translation));
      if (!PREDICATE.test(english)) continue;
      this.#phrases.push(patternOf(`{it} ${english}.`, `{it} ${translation}.`));
    }
    this.#phrases.sort((one, other) => weightOf(other) - weightOf(one));
    this.#sentences = this.#phrases.filter(standsAlone);
  }

  /** What it does not know stays as it is. */
  translate(text: string, patterns = this.#sentences): string {
    if (text.length > LONGEST_MATCHED) return text;
    const [, first = '', space, rest] = /^(.*?[.?]|)(\s+)(\p{Lu}.*)$/su.exec(text) ?? [];
    return (
      this.#find(text, patterns) ??
      (rest ? this.translate(first) + space + this.translate(rest) : text)
    );
  }

  /** For a text that the app's author may have written: it must differ in labels alone. */
  translateWarily(text: string): string {
    if (text.length > LONGEST_MATCHED) return text;
    return this.#find(text, this.#sentences, isLabel) ?? text;
  }

  #find(
    text: string,
    patterns: readonly Pattern[],
    fits: (value: string) => boolean = () => true,
  ): string | undefined {
    if (this.#exact.has(text)) return this.#exact.get(text);
    for (const { form, parts, slots, translation } of patterns) {
      const values = parts.every((part) => text.includes(part)) && form.exec(text)?.slice(1);
      if (!values || !values.every(fits)) continue;
      return translation.replace(PLACEHOLDER, (_all, slot: string) => {
        const value = values[slots.indexOf(slot)] ?? '';
        const isName = slot === 'it' || translation.includes(`"{${slot}}"`) || isLabel(value);
        return isName ? value : this.#value(value);
      });
    }
    return undefined;
  }

  #value(value: string): string {
    return /^-?\d+\.\d+$/.test(value)
      ? swapSeparators(value)
      : this.translate(value, this.#phrases);
  }
}
