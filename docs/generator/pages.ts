import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { functionsPage } from './functions';
import { rulesPage } from './rules';

const PAGES = { 'rules.md': rulesPage, 'functions.md': functionsPage };

/** Each generated page, as it should be on disk. */
export function generatedPages(): Promise<{ path: string; text: string }[]> {
  return Promise.all(
    Object.entries(PAGES).map(async ([name, page]) => {
      const path = fileURLToPath(new URL(`../${name}`, import.meta.url));
      return {
        path,
        text: await format(page(), { ...(await resolveConfig(path)), filepath: path }),
      };
    }),
  );
}
