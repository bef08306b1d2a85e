import Code from '@lucide/svelte/icons/code';
import Mail from '@lucide/svelte/icons/mail';
import Puzzle from '@lucide/svelte/icons/puzzle';
import Repeat from '@lucide/svelte/icons/repeat';
import Webhook from '@lucide/svelte/icons/webhook';
import type { Component } from 'svelte';
import type { JsonObject } from '#shared/draft/cells';
import type { Icon } from '../../ui/icon';
import EmailTemplatePage from './EmailTemplatePage.svelte';
import NamedRulePage from './NamedRulePage.svelte';
import ProcessPage from './ProcessPage.svelte';
import ScriptPage from './ScriptPage.svelte';
import WebhookPage from './WebhookPage.svelte';

/** One of the app file's own lists, whose items each have a page. */
export interface ListPage {
  readonly key: string;
  readonly label: string;
  readonly pluralLabel: string;
  readonly icon: Icon;
  /** What a new item has beside its name. */
  readonly blank: JsonObject;
  /** Fills a flex column. */
  readonly Page: Component<{ node: string }>;
}

export const PAGES: readonly ListPage[] = [
  {
    key: 'processes',
    label: 'Process',
    pluralLabel: 'Processes',
    icon: Repeat,
    blank: {},
    Page: ProcessPage,
  },
  {
    key: 'namedRules',
    label: 'Named rule',
    pluralLabel: 'Named rules',
    icon: Puzzle,
    blank: {},
    Page: NamedRulePage,
  },
  {
    key: 'scripts',
    label: 'Script',
    pluralLabel: 'Scripts',
    icon: Code,
    blank: { code: '' },
    Page: ScriptPage,
  },
  {
    key: 'emailTemplates',
    label: 'Email template',
    pluralLabel: 'Email templates',
    icon: Mail,
    blank: {},
    Page: EmailTemplatePage,
  },
  {
    key: 'webhooks',
    label: 'Webhook',
    pluralLabel: 'Webhooks',
    icon: Webhook,
    blank: {},
    Page: WebhookPage,
  },
];
