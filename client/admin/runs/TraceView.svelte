<!-- @component What a run did, rule by rule. -->
<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleMinus from '@lucide/svelte/icons/circle-minus';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import type { TraceRecord } from '#shared/engine/trace';
  import { formatCount } from '../../language/format';
  import { plural } from '../../language/language';
  import { translate } from '../../language/translate.svelte';
  import { treeOf, type Branch } from './trace-tree';

  const LOOKS = {
    done: { label: 'Done', tone: 'green', icon: CircleCheck },
    skipped: { label: 'Skipped', tone: 'grey', icon: CircleMinus },
    failed: { label: 'Failed', tone: 'red', icon: CircleX },
  };

  let { trace }: { trace: TraceRecord } = $props();
</script>

{#snippet list(branches: readonly Branch[])}
  <ol>
    {#each branches as { step, reason, inner }, index (index)}
      {const look = $derived(LOOKS[step.state])}
      {const values = $derived(step.values.filter(({ source, value }) => source !== value))}
      <li>
        <div class="step" data-tone={look.tone}>
          <look.icon size={20} role="img" aria-label={look.label} />
          <strong>{step.label}</strong>
          <span class="small soft">{formatCount(step.milliseconds)} ms</span>
          {#if reason}<p class="small reason">{translate(reason)}</p>{/if}
          {#if values.length > 0}
            <dl class="small">
              {#each values as { source, value }, place (place)}
                <dt>{source}</dt>
                <dd>{value || '–'}</dd>
              {/each}
            </dl>
          {/if}
        </div>
        {#if inner.length > 0}<div class="inner">{@render list(inner)}</div>{/if}
      </li>
    {/each}
  </ol>
{/snippet}

<div role="group" aria-label="Trace">
  {#if trace.steps.length > 0}
    {@render list(treeOf(trace.steps))}
  {:else}
    <p class="soft">No rule ran.</p>
  {/if}
  {#if trace.omitted > 0}
    <p class="small soft">
      {plural(
        trace.omitted,
        '# more step ran than are listed.',
        '# more steps ran than are listed.',
      )}
    </p>
  {/if}
</div>

<style>
  .step {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: center;
    gap: var(--space-1) var(--space-2);
    padding-block: var(--space-2);
  }
  .step > :global(svg) {
    color: var(--tone);
  }
  strong {
    font-weight: 650;
  }
  .inner {
    margin-left: 0.6rem;
    padding-left: var(--space-4);
    border-left: var(--border);
  }
  .reason,
  dl {
    grid-column: 2 / -1;
    justify-self: start;
    max-width: 100%;
  }
  .reason {
    padding: var(--space-1) var(--space-2);
    border-radius: var(--radius);
    background: var(--wash);
    color: var(--tone);
    font-weight: 600;
  }
  dl {
    display: grid;
    grid-template-columns: auto auto;
    gap: var(--space-1) var(--space-4);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  dt {
    color: var(--ink-soft);
  }
  dd {
    font-weight: 650;
  }
</style>
