import type { NavigateOptions } from 'sv-router';
import { createContext } from 'svelte';

/** The router as pages use it. It comes by context, because the routes import the pages. */
export interface Navigation {
  readonly route: {
    readonly pathname: string;
    readonly params: Readonly<Partial<Record<string, string>>>;
    readonly search: Readonly<Record<string, string | number | boolean>>;
  };
  navigate(path: string, options?: NavigateOptions): unknown;
}

export const [useNavigation, provideNavigation] = createContext<Navigation>();

export function listPath(type: string): string {
  return `/documents/${type}`;
}

export function documentPath(type: string, id: string): string {
  return `${listPath(type)}/${id}`;
}
