import { negotiate } from './languages';

const KEY = 'docket.language';
const PLURAL_ORDER = ['zero', 'one', 'two', 'few', 'many', 'other'] as const;

// Outside a browser, as in a unit test, all is English.
const isInBrowser = typeof document !== 'undefined';

function storedChoice(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    // A browser that blocks cookies throws here, and a visitor's page must open in it too.
    return null;
  }
}

export const chosenLanguage = (isInBrowser && storedChoice()) || undefined;

/** Both hold for the life of the page, so that a text can be a constant. */
export const { language, locale } = negotiate(
  chosenLanguage,
  isInBrowser ? navigator.languages : [],
);

if (isInBrowser) document.documentElement.lang = language;

/** With an empty code, the device follows its browser again. */
export function chooseLanguage(code: string): void {
  localStorage.setItem(KEY, code);
  location.reload();
}

const rules = new Intl.PluralRules(language);
const { pluralCategories } = rules.resolvedOptions();
const categories = PLURAL_ORDER.filter((category) => pluralCategories.includes(category));

/** Takes the two English forms, with `#` for the count. The build puts in a language's own. */
export function plural(count: number, ...forms: string[]): string {
  const form = forms[categories.indexOf(rules.select(count))] ?? forms.at(-1) ?? '';
  return form.replace('#', count.toLocaleString(locale));
}

const writesComma = (0.5).toLocaleString(locale).includes(',');

/** Swaps points and commas where a decimal has a comma: digits to local writing, and back. */
export function swapSeparators(number: string, isComma = writesComma): string {
  return isComma ? number.replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.')) : number;
}
