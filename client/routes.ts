import { createRouter } from 'sv-router';
import type { Component } from 'svelte';
import ListRoute from './field/list/ListRoute.svelte';
import MyWork from './field/MyWork.svelte';
import type { Navigation } from './session/navigation';
import NotFound from './ui/NotFound.svelte';

const PRELOAD_AFTER_MS = 1000;

const fieldPages = {
  '/documents/:type/:id': () => import('./field/document/DocumentRoute.svelte'),
  '/inbox': () => import('./field/inbox/InboxPage.svelte'),
  '/account': () => import('./shell/AccountPage.svelte'),
};

/** The first list does not wait for these pages, and nobody has to wait for them later. */
export function preloadFieldPages(): void {
  setTimeout(() => Object.values(fieldPages).forEach((load) => void load()), PRELOAD_AFTER_MS);
}

/**
 * The router takes any function whose source holds `() => import(` for a lazy route, and the
 * minifier can fold such a call into a page. A bound function shows no source.
 */
const eager = (page: Component): Component => page.bind(undefined);

export const navigation = createRouter({
  '/': eager(MyWork),
  '/documents/:type': eager(ListRoute),
  ...fieldPages,
  '/admin': () => import('./admin/AdminPage.svelte'),
  '*': eager(NotFound),
}) as Navigation;
