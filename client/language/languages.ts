/** Each under its own name. All but English have their catalogs in `languages/`. */
// Not translated.
export const LANGUAGES: Readonly<Record<string, string>> = { en: 'English', nl: 'Nederlands' };

export interface Tongue {
  /** Of the texts. */
  readonly language: string;
  /** Of dates and numbers. Left out for the browser's own. */
  readonly locale?: string;
}

/** A choice goes before the browser's wishes, but takes its region from them, as in `nl-BE`. */
export function negotiate(chosen: string | undefined, wished: readonly string[]): Tongue {
  const languageOf = (tag: string): string => tag.replace(/-.*/, '');
  if (chosen && chosen in LANGUAGES) {
    return { language: chosen, locale: wished.find((tag) => languageOf(tag) === chosen) ?? chosen };
  }
  const language = wished.map(languageOf).find((code) => code in LANGUAGES) ?? 'en';
  return { language, locale: wished[0] };
}
