<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { labelOf } from '#shared/model/names';
  import type { ProviderSettings } from '#shared/model/sign-in';
  import { useReplica } from '../../session/live-replica.svelte';
  import Button from '../../ui/Button.svelte';

  let { mappings = $bindable() }: Pick<ProviderSettings, 'mappings'> = $props();
  const live = useReplica();
  const groups = $derived([
    ...new Set([...live.current.app.definition.userGroups, ...mappings.map(({ to }) => to)]),
  ]);
  const first = $derived(groups[0]);
</script>

<fieldset class="stack">
  <legend>Groups</legend>
  <p class="small soft">
    At each sign-in, people join and leave these groups as the provider says. Other groups are left
    alone.
  </p>
  {#each mappings as mapping, index (mapping)}
    <div class="mapping">
      <input
        aria-label="Group at the provider"
        placeholder="Group at the provider"
        autocomplete="off"
        autocapitalize="none"
        required
        bind:value={mapping.from}
      />
      <ArrowRight size={20} />
      <select aria-label="Group in Docket" bind:value={mapping.to}>
        {#each groups as name (name)}<option value={name}>{labelOf({ name })}</option>{/each}
      </select>
      <Button
        variant="quiet"
        icon={X}
        aria-label="Remove this mapping"
        onclick={() => mappings.splice(index, 1)}
      />
    </div>
  {/each}
  {#if first}
    <div>
      <Button icon={Plus} onclick={() => mappings.push({ from: '', to: first })}>
        Map a group
      </Button>
    </div>
  {:else}
    <p class="soft">The published app has no user groups yet.</p>
  {/if}
</fieldset>

<style>
  .mapping {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto minmax(0, 1fr) auto;
    align-items: center;
    gap: var(--space-2);
  }
</style>
