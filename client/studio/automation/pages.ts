import Code from '@lucide/svelte/icons/code';
import Database from '@lucide/svelte/icons/database';
import Mail from '@lucide/svelte/icons/mail';
import Puzzle from '@lucide/svelte/icons/puzzle';
import Repeat from '@lucide/svelte/icons/repeat';
import Webhook from '@lucide/svelte/icons/webhook';
import { OnDemand } from '../controls/on-demand.svelte';
import { PIPELINES, SOURCES, type ListKind } from './list-kind';

/** A list whose items each have a page. */
export interface ListPage extends ListKind {
  /** Fills a flex column. */
  readonly part: OnDemand<{ node: string }>;
  /** A page about all of them, whose address is the list's key. */
  readonly listing?: OnDemand<Record<never, never>>;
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
    ...SOURCES,
    part: new OnDemand(() => import('../sources/SourcePage.svelte')),
    listing: new OnDemand(() => import('../sources/SourceList.svelte')),
  },
  {
    ...PIPELINES,
    part: new OnDemand(() => import('../pipelines/PipelinePage.svelte')),
    listing: new OnDemand(() => import('../pipelines/PipelineList.svelte')),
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
  {
    key: 'connections',
    label: 'Connection',
    pluralLabel: 'Connections',
    icon: Database,
    blank: { kind: 'postgres' },
    part: new OnDemand(() => import('../sql-triggers/ConnectionPage.svelte')),
  },
];
