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

/** Whatever narrows an admin screen is in its address, so that it can be linked to. */
export function adminPath(tab: string, search: Record<string, string | undefined> = {}): string {
  const query = new URLSearchParams({ tab });
  for (const [key, value] of Object.entries(search)) if (value) query.set(key, value);
  return `/admin?${query}`;
}
