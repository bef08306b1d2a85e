import { resolve } from 'node:path';
import { normalizePath, type Plugin } from 'vite';
import { catalogPath, readCatalog, TRANSLATED } from './catalog.ts';
import { inlineTranslations } from './inline.ts';

/**
 * Builds the screens' translations into the code that shows them, so that they load with it and
 * cost no request. A catalog that is imported becomes an object. It never writes a catalog.
 */
export function translations(): Plugin {
  const client = normalizePath(resolve('client'));
  const catalogs = new Map(
    TRANSLATED.map((language) => [language, readCatalog(catalogPath(language, 'screens'))]),
  );
  return {
    name: 'translations',
    enforce: 'pre',
    transform(source, file) {
      if (file.endsWith('.po')) {
        const pairs = [...readCatalog(file)].map(([english, [form]]) => [english, form]);
        return `export default ${JSON.stringify(Object.fromEntries(pairs))};`;
      }
      if (!file.startsWith(`${client}/`) || !/\.(ts|svelte)$/.test(file)) return undefined;
      return inlineTranslations(source, file, catalogs, `${client}/language/language.ts`);
    },
  };
}
