import { swapSeparators } from './language';

interface Pattern {
  readonly form: RegExp;
  /** Its words. Looking for these first spares nearly every pattern its regular expression. */
  readonly parts: readonly string[];
  /** The number of each placeholder, in the English order. */
  readonly slots: readonly string[];
  readonly translation: string;
  /** It says something about a name that goes before it, as "is required" does. */
  readonly isPredicate: boolean;
}

const PLACEHOLDER = /\{(\w+)\}/g;
const PREDICATE = /^(is|has|holds|may|must|names|refers|takes) /;
const LONGEST_MATCHED = 600;

function patternOf(english: string, translation: string, isPredicate = false): Pattern {
  const parts = english.split(/\{\w+\}/);
  const escaped = parts.map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  const slots = [...english.matchAll(PLACEHOLDER)].map(([, slot = '']) => slot);
  return { form: new RegExp(`^${escaped.join('(.*?)')}$`), parts, slots, translation, isPredicate };
}

/** Finds the translation of a sentence that was made in English, with its values in it. */
export class Phrasebook {
  readonly #exact: ReadonlyMap<string, string>;
  readonly #patterns: Pattern[] = [];

  constructor(catalog: Readonly<Record<string, string>>) {
    this.#exact = new Map(Object.entries(catalog));
    for (const [english, translation] of this.#exact) {
      if (english.includes('{0}')) this.#patterns.push(patternOf(english, translation));
      if (!PREDICATE.test(english)) continue;
      this.#patterns.push(patternOf(`{it} ${english}.`, `{it} ${translation}.`, true));
    }
    const weight = ({ parts }: Pattern): number => parts.join('').length;
    this.#patterns.sort((one, other) => weight(other) - weight(one));
  }

  /** What it does not know stays as it is. */
  translate(text: string): string {
    if (text.length > LONGEST_MATCHED) return text;
    const whole = this.#exact.get(text) ?? this.#match(text, this.#patterns);
    if (whole !== undefined) return whole;
    const [, first, space, rest] = /^(.*?[.?]|)(\s+)(\p{Lu}.*)$/su.exec(text) ?? [];
    return rest ? this.translate(first ?? '') + space + this.translate(rest) : text;
  }

  /** For a text that the app's author may have written, which a predicate would garble. */
  translateWhole(text: string): string {
    const sentences = this.#patterns.filter(({ isPredicate }) => !isPredicate);
    return this.#exact.get(text) ?? this.#match(text, sentences) ?? text;
  }

  #match(text: string, patterns: readonly Pattern[]): string | undefined {
    for (const { form, parts, slots, translation } of patterns) {
      const found = parts.every((part) => text.includes(part)) && form.exec(text);
      if (!found) continue;
      return translation.replace(PLACEHOLDER, (_all, slot: string) => {
        const value = found[slots.indexOf(slot) + 1] ?? '';
        const isName = slot === 'it' || translation.includes(`"{${slot}}"`);
        return isName ? value : this.#value(value);
      });
    }
    return undefined;
  }

  /** A value may be a phrase itself. One that looks like a label is the app's own. */
  #value(value: string): string {
    if (/^-?\d+\.\d+$/.test(value)) return swapSeparators(value);
    return /^\p{Lu}[^.:"]*$/u.test(value) ? value : this.translate(value);
  }
}
