import type { JsonObject } from '#shared/draft/cells';
import { objectsAt } from '#shared/draft/read';
import { idOf } from '#shared/draft/tree';
import type { Tab } from '../ui/Tabs.svelte';

/** What the studio shows, as its address says it. */
export interface View {
  readonly page?: string;
  readonly tab?: string;
  readonly selected?: string;
}

export const PUBLISH_PAGE = 'publish';
export const VERSIONS_PAGE = 'versions';
/** On a process's page, selecting this opens the pane of its SQL triggers. */
export const SQL_TRIGGERS_PAGE = 'sqlTriggers';

export const TYPE_TABS = {
  workflow: 'Workflow',
  fields: 'Fields',
  permissions: 'Statuses & Permissions',
  triggers: 'Triggers',
  reports: 'Reports',
  settings: 'Settings',
};

/** The tab of a type's page that shows each of its lists. */
export const TAB_OF_LIST: Partial<Record<string, keyof typeof TYPE_TABS>> = {
  statuses: 'workflow',
  actions: 'workflow',
  fields: 'fields',
  sections: 'fields',
  accessGroups: 'permissions',
  triggers: 'triggers',
  reports: 'reports',
};

export const SOURCE_TABS = {
  crawls: 'Crawls',
  connector: 'Connector',
  pipelines: 'Pipelines',
  schedule: 'Schedule',
  settings: 'Settings',
};

export const TAB_OF_SOURCE_KEY: Partial<Record<string, keyof typeof SOURCE_TABS>> = {
  pipelines: 'pipelines',
  identities: 'pipelines',
  schedule: 'schedule',
  timezone: 'schedule',
  active: 'schedule',
  parameters: 'settings',
  ignoreChanges: 'settings',
  deletionLimit: 'settings',
  priority: 'settings',
  runAs: 'settings',
};

export function viewOfType(type: JsonObject): View {
  return { page: idOf(type), tab: objectsAt(type, 'statuses').length > 0 ? 'workflow' : 'fields' };
}

export function viewIn(search: string): View {
  return Object.fromEntries(new URLSearchParams(search));
}

export function studioPath(view: View = {}): string {
  const search = new URLSearchParams(Object.entries(view).filter(([, value]) => value));
  return search.size > 0 ? `/studio?${search}` : '/studio';
}

export function tabsOf(page: string, labels: Record<string, string>, open: string): Tab[] {
  return Object.entries(labels).map(([tab, label]) => ({
    label,
    href: studioPath({ page, tab }),
    current: tab === open,
  }));
}
