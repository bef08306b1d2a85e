export interface Words {
  readonly yes: string;
  readonly no: string;
  readonly total: string;
}

const ENGLISH: Words = { yes: 'Yes', no: 'No', total: 'Total' };

const OTHERS: Readonly<Record<string, Words>> = {
  nl: { yes: 'Ja', no: 'Nee', total: 'Totaal' },
};

/** What a report prints of its own. The server prints it too, and has no catalogs. */
export function wordsFor(locale: string): Words {
  return OTHERS[new Intl.Locale(locale).language] ?? ENGLISH;
}
