import Code from '@lucide/svelte/icons/code';
import Mail from '@lucide/svelte/icons/mail';
import Puzzle from '@lucide/svelte/icons/puzzle';
import Repeat from '@lucide/svelte/icons/repeat';
import Webhook from '@lucide/svelte/icons/webhook';
import type { JsonObject } from '#shared/draft/cells';
import type { Icon } from '../../ui/icon';
import { OnDemand } from '../controls/on-demand.svelte';

/** One of the app file's own lists, whose items each have a page. */
export interface ListPage {
  readonly key: string;
  readonly label: string;
  readonly pluralLabel: string;
  readonly icon: Icon;
  /** What a new item has beside its name. */
  readonly blank: JsonObject;
  /** Fills a flex column. */
  readonly part: OnDemand<{ node: string }>;
}

export const PAGES: readonly ListPage[] = [
  {
    key: 'processes',
    label: 'Process',
    pluralLabel: 'Processes',
    icon: Repeat,
    blank: {},
    part: new OnDemand(() => import('./ProcessPage.svelte')),
  },
  {
    key: 'namedRules',
    label: 'Named rule',
    pluralLabel: 'Named rules',
    icon: Puzzle,
    blank: {},
    part: new OnDemand(() => import('./NamedRulePage.svelte')),
  },
  {
    key: 'scripts',
    label: 'Script',
    pluralLabel: 'Scripts',
    icon: Code,
    blank: { code: '' },
    part: new OnDemand(() => import('./ScriptPage.svelte')),
  },
  {
    key: 'emailTemplates',
    label: 'Email template',
    pluralLabel: 'Email templates',
    icon: Mail,
    blank: {},
    part: new OnDemand(() => import('./EmailTemplatePage.svelte')),
  },
  {
    key: 'webhooks',
    label: 'Webhook',
    pluralLabel: 'Webhooks',
    icon: Webhook,
    blank: {},
    part: new OnDemand(() => import('./WebhookPage.svelte')),
  },
];
