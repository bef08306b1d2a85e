<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { AppChange } from '#shared/publish/changes';
  import { translate } from '../../language/translate.svelte';
  import Badge from '../../ui/Badge.svelte';
  import type { Tone } from '../../ui/tone';

  interface Props {
    changes: readonly AppChange[];
    /** More to say about each. */
    aside?: Snippet<[AppChange]>;
  }

  const KINDS: Record<AppChange['kind'], [string, Tone]> = {
    added: ['Added', 'green'],
    removed: ['Removed', 'red'],
    changed: ['Changed', 'blue'],
    moved: ['Moved', 'grey'],
  };

  let { changes, aside }: Props = $props();
</script>

<ul class="ruled" aria-label="Changes">
  {#each changes as change, index (index)}
    {const [label, tone] = $derived(KINDS[change.kind])}
    <li>
      <div class="kind"><Badge {tone}>{label}</Badge></div>
      <div class="what">
        <strong>{change.title}</strong>
        {#if change.within}<span class="soft">in {change.within}</span>{/if}
        {#each change.details as detail, place (place)}
          <p class="small soft">
            {translate(detail)}
          </p>
        {/each}
      </div>
      {@render aside?.(change)}
    </li>
  {/each}
</ul>

<style>
  li {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1) var(--space-3);
    padding-block: var(--space-3);
  }
  .kind {
    width: 6rem;
  }
  .what {
    flex: 1 1 14rem;
    min-width: 0;
  }
</style>
