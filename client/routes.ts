import { createRouter } from 'sv-router';
import type { Navigation } from './session/navigation';

const PRELOAD_AFTER_MS = 1000;

// Keep every route lazy. The router tells the two kinds apart by a function's source, and takes a
// minified page that holds an `import()` for a loader.
const fieldPages = {
  '/': () => import('./field/MyWork.svelte'),
  '/documents/:type': () => import('./field/list/ListRoute.svelte'),
  '/documents/:type/:id': () => import('./field/document/DocumentRoute.svelte'),
  '/inbox': () => import('./field/inbox/InboxPage.svelte'),
  '/account': () => import('./shell/AccountPage.svelte'),
};

const router = createRouter({
  ...fieldPages,
  '/admin': () => import('./admin/AdminPage.svelte'),
  '*': () => import('./ui/NotFound.svelte'),
});

export const navigation = router as Navigation;

/** The first page loads while the replica opens, and the other field pages soon after. */
export function preloadPages(): void {
  void router.preload(location.pathname as '/');
  setTimeout(() => Object.values(fieldPages).forEach((load) => void load()), PRELOAD_AFTER_MS);
}
