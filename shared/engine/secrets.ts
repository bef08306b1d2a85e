import type { Json } from '../model/document';

export const CONCEALED = '••••';

/** The secret texts that a run has handled, so that none reaches a trace or a message (G6). */
export class Secrets {
  readonly #texts = new Set<string>();
  /** Counts each read of a secret, so that what is worked out from one can be told. */
  reads = 0;

  constructor(inherited: readonly string[] = []) {
    for (const text of inherited) this.add(text);
  }

  add(text: string): void {
    if (text === '') return;
    // The other spellings are those that a template gives it in an address and in JSON.
    const inAddress = encodeURIComponent(text.toWellFormed());
    for (const each of [text, inAddress, JSON.stringify(text).slice(1, -1)]) this.#texts.add(each);
  }

  conceal<T>(value: T): T {
    return this.#texts.size === 0 ? value : (this.#conceal(value as Json) as T);
  }

  /** Undefined unless `value` holds one of them. */
  foundIn(value: unknown): string[] | undefined {
    if (this.#texts.size === 0) return undefined;
    return JSON.stringify(this.conceal(value)) === JSON.stringify(value)
      ? undefined
      : this.#sorted();
  }

  #conceal(value: Json): Json {
    if (typeof value === 'string') {
      return this.#sorted().reduce((text, secret) => text.replaceAll(secret, CONCEALED), value);
    }
    if (Array.isArray(value)) return value.map((item) => this.#conceal(item));
    if (value === null || typeof value !== 'object') return value;
    return Object.fromEntries(Object.entries(value).map(([key, it]) => [key, this.#conceal(it)]));
  }

  /** Longest first, so that no secret is left half hidden by another inside it. */
  #sorted(): string[] {
    return [...this.#texts].sort((a, b) => b.length - a.length);
  }
}
