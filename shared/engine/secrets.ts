import type { Json } from '../model/document';

export const CONCEALED = '••••';

/** A shorter secret may turn up in an answer by chance, and to hide it there would spoil data. */
const SHORTEST_ECHO = 8;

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

  /** Text that does not spell out each secret that went into it is as secret as they were. */
  addIfDerived(text: string, reads: number): void {
    const spelled = this.conceal(text).split(CONCEALED).length - text.split(CONCEALED).length;
    if (spelled < reads) this.add(text);
  }

  conceal<T>(value: T): T {
    return this.#texts.size === 0 ? value : (without(this.#sorted(), value as Json) as T);
  }

  /** For another system's answer, which rules may go on to store in documents. */
  concealEchoes(answer: Json): Json {
    const texts = this.#sorted().filter(({ length }) => length >= SHORTEST_ECHO);
    return texts.length === 0 ? answer : without(texts, answer);
  }

  /** Undefined unless `value` holds one of them. */
  foundIn(value: unknown): string[] | undefined {
    if (this.#texts.size === 0) return undefined;
    return JSON.stringify(this.conceal(value)) === JSON.stringify(value)
      ? undefined
      : this.#sorted();
  }

  /** Longest first, so that no secret is left half hidden by another inside it. */
  #sorted(): string[] {
    return [...this.#texts].sort((a, b) => b.length - a.length);
  }
}

function without(texts: readonly string[], value: Json): Json {
  if (typeof value === 'string') {
    return texts.reduce((text, secret) => text.replaceAll(secret, CONCEALED), value);
  }
  if (Array.isArray(value)) return value.map((item) => without(texts, item));
  if (value === null || typeof value !== 'object') return value;
  // A short secret may spell part of a key of Docket's own, such as `message`.
  const inKeys = texts.filter(({ length }) => length >= SHORTEST_ECHO);
  return Object.fromEntries(
    Object.entries(value).map(([key, it]) => [without(inKeys, key), without(texts, it)]),
  );
}
