import Bell from '@lucide/svelte/icons/bell';
import ChartBar from '@lucide/svelte/icons/chart-bar';
import ClipboardCheck from '@lucide/svelte/icons/clipboard-check';
import Files from '@lucide/svelte/icons/files';
import Inbox from '@lucide/svelte/icons/inbox';
import LibraryBig from '@lucide/svelte/icons/library-big';
import Settings from '@lucide/svelte/icons/settings-2';
import UserRound from '@lucide/svelte/icons/user-round';
import Workflow from '@lucide/svelte/icons/workflow';
import type { Replica } from '../replica/replica';
import { listPath } from '../session/navigation';
import type { Icon } from '../ui/icon';
import { notifications } from './notifications/notifications.svelte';

export interface Place {
  readonly label: string;
  readonly href: string;
  readonly icon: Icon;
  readonly count?: number;
}

/** Where a user can go: their own work, the app's types, and the rest. */
export function placesIn(replica: Replica): Record<'work' | 'types' | 'other', Place[]> {
  const { app, user, inbox } = replica;
  const dashboard = { label: 'Dashboard', href: '/dashboard', icon: ChartBar };
  const studio = { label: 'Studio', href: '/studio', icon: Workflow };
  const admin = { label: 'Admin', href: '/admin', icon: Settings };
  const news = {
    label: 'Notifications',
    href: '/notifications',
    icon: Bell,
    count: notifications.unread,
  };
  const account = { label: 'Account', href: '/account', icon: UserRound };
  return {
    work: [
      { label: 'My work', href: '/', icon: ClipboardCheck },
      { label: 'Inbox', href: '/inbox', icon: Inbox, count: inbox.length },
    ],
    types: [...app.types.values()].map((type) => ({
      label: type.pluralLabel,
      href: listPath(type.name),
      icon: type.statuses.size > 1 ? Files : LibraryBig,
    })),
    other: [dashboard, news, ...(user.admin ? [studio, admin] : []), account],
  };
}
