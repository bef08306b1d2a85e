import { createRouter } from 'sv-router';
import { loadPhrasebook } from './language/translate.svelte';
import { loadEngine } from './replica/engine';
import type { Navigation } from './session/navigation';

const PRELOAD_AFTER_MS = 1000;

// Keep every route lazy. The router tells the two kinds apart by a function's source, and takes a
// minified page that holds an `import()` for a loader.
const fieldPages = {
  '/': () => import('./field/MyWork.svelte'),
  '/documents/:type': () => import('./field/list/ListRoute.svelte'),
  '/documents/:type/:id': () => import('./field/document/DocumentRoute.svelte'),
  '/inbox': () => import('./field/inbox/InboxPage.svelte'),
  '/notifications': () => import('./shell/notifications/NotificationsPage.svelte'),
  '/account': () => import('./shell/AccountPage.svelte'),
};

const router = createRouter({
  ...fieldPages,
  '/dashboard': () => import('./office/dashboard/DashboardPage.svelte'),
  '/admin': () => import('./admin/AdminPage.svelte'),
  '/studio': () => import('./studio/StudioPage.svelte'),
  '*': () => import('./ui/NotFound.svelte'),
});

export const navigation = router as Navigation;

/** Loads while the replica opens. */
export function preloadFirstPage(): void {
  void Promise.allSettled([router.preload(location.pathname as '/')]);
}

/** The other field pages and the engine follow once the first page has had the device to itself. */
export function preloadTheRest(): void {
  const later = [...Object.values(fieldPages), loadEngine, loadPhrasebook];
  // A failure matters only once its page is opened. Leaving this page also breaks them off.
  setTimeout(() => Promise.allSettled(later.map((load) => load())), PRELOAD_AFTER_MS);
}
