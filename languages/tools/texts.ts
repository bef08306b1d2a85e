// Lists what is not translated, and fails if there is any. With --update it first brings the
// catalogs in line with the source.
import { catalogPath, faultOf, readCatalog, TRANSLATED, updateCatalog } from './catalog.ts';
import { collect } from './collect.ts';

for (const domain of ['screens', 'sentences'] as const) {
  const entries = await collect(domain);
  for (const language of TRANSLATED) {
    const path = catalogPath(language, domain);
    if (process.argv.includes('--update')) updateCatalog(path, language, entries);
    const catalog = readCatalog(path);
    for (const { forms, files } of entries) {
      const fault = faultOf(forms, catalog);
      if (!fault) continue;
      console.error(`${path}: ${fault}: ${JSON.stringify(forms[0])} in ${[...files][0]}`);
      process.exitCode = 1;
    }
  }
}
if (process.exitCode) console.error('"npm run texts" adds new texts. See docs/languages.md.');
