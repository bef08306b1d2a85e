import { createRouter } from 'sv-router';
import DocumentRoute from './field/document/DocumentRoute.svelte';
import ListRoute from './field/list/ListRoute.svelte';
import MyWork from './field/MyWork.svelte';
import type { Navigation } from './session/navigation';
import NotFound from './ui/NotFound.svelte';

export const navigation = createRouter({
  '/': MyWork,
  '/documents/:type': ListRoute,
  '/documents/:type/:id': DocumentRoute,
  '/inbox': () => import('./field/inbox/InboxPage.svelte'),
  '/account': () => import('./shell/AccountPage.svelte'),
  '/admin': () => import('./admin/AdminPage.svelte'),
  '*': NotFound,
}) as Navigation;
