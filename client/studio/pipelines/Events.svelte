<!-- @component The ten events in their order, each with its rules' count, faults and last test. -->
<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { idOf } from '#shared/draft/tree';
  import type { TraceRecord } from '#shared/engine/trace';
  import { CRAWL_EVENTS, type CrawlEvent } from '#shared/model/job';
  import { meaningOf } from '#shared/model/pipeline';
  import { plural } from '../../language/language';
  import { translate } from '../../language/translate.svelte';
  import Badge from '../../ui/Badge.svelte';
  import { eventOf, rulesUnder } from '../nodes';
  import { passesThrough } from '../rules/traced';
  import { useStudio } from '../studio.svelte';
  import { studioPath } from '../views';

  interface Props {
    node: string;
    current: CrawlEvent;
    trace?: TraceRecord;
  }

  let { node, current, trace }: Props = $props();
  const studio = useStudio();
  const { draft } = studio;
  const held = $derived(rulesUnder(studio.node(node) ?? {}).map((it) => eventOf(draft, idOf(it))));
  const faulty = $derived(
    studio.review.faults
      .filter((fault) => draft.lineOf(fault.node).includes(node))
      .map((fault) => eventOf(draft, fault.node)),
  );

  const bringIntoView = (link: Element): void =>
    void link.scrollIntoView({ block: 'nearest', inline: 'center' });
</script>

<nav aria-label="Events">
  {#each CRAWL_EVENTS as event (event)}
    {const count = $derived(held.filter((it) => it === event).length)}
    {const passes = $derived(passesThrough(event, trace))}
    <a
      href={studioPath({ page: node, tab: event })}
      aria-current={event === current ? 'page' : undefined}
      data-replace
      {@attach event === current && bringIntoView}
    >
      <span class="name">
        <strong>{event}</strong>
        {#if faulty.includes(event)}
          <TriangleAlert size={18} color="var(--red)" role="img" aria-label="Has a problem" />
        {:else if passes.some(({ step }) => step.state === 'failed')}
          <CircleX size={18} color="var(--red)" role="img" aria-label="Failed" />
        {:else if passes.length > 0}
          <CircleCheck size={18} color="var(--green)" role="img" aria-label="Ran" />
        {/if}
        {#if count > 0}<Badge tone="blue">{plural(count, '# rule', '# rules')}</Badge>{/if}
      </span>
      <span class="meaning small soft">{translate(meaningOf(event))}</span>
    </a>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    padding: var(--space-2);
    overflow: auto;
    border-right: var(--border);
    background: var(--surface);
  }
  a {
    display: grid;
    flex: none;
    align-content: center;
    min-height: var(--touch);
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    outline-offset: -3px;
    color: inherit;
    line-height: 1.25;
    text-decoration: none;
  }
  a:hover {
    background: var(--sunken);
  }
  a[aria-current] {
    background: var(--accent-wash);
  }
  .name {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }
  strong {
    flex: 1;
    font-weight: 650;
  }
  /* The tree's heading says what the open one is for. */
  @container pipeline (width < 62rem) {
    nav {
      flex-direction: row;
      padding-block: var(--space-1);
      border-right: 0;
      border-bottom: var(--border);
    }
    .meaning {
      display: none;
    }
  }
</style>
