import { createRouter } from 'sv-router';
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
  '/admin': () => import('./admin/AdminPage.svelte'),
  '/studio': () => import('./studio/StudioPage.svelte'),
  '*': () => import('./ui/NotFound.svelte'),
});

export const navigation = router as Navigation;

/** The first page loads while the replica opens. The other field pages and the engine follow. */
export function preloadPages(): void {
  void router.preload(location.pathname as '/');
  const later = [...Object.values(fieldPages), loadEngine];
  setTimeout(() => later.forEach((load) => void load()), PRELOAD_AFTER_MS);
}
