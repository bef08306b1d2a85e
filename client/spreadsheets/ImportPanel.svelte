<script lang="ts">
  import Blocks from '@lucide/svelte/icons/blocks';
  import { useReplica } from '../session/live-replica.svelte';
  import Empty from '../ui/Empty.svelte';
  import Labelled from '../ui/Labelled.svelte';
  import ImportFlow from './ImportFlow.svelte';

  const live = useReplica();
  const types = $derived([...live.current.app.types.values()]);
  let chosen = $state<string>();
  const type = $derived(types.find(({ name }) => name === chosen) ?? types[0]);
</script>

{#if type}
  <section class="card padded stack">
    <h2>Import a spreadsheet</h2>
    <Labelled label="Import into">
      {#snippet children(control)}
        <select {...control} bind:value={() => type.name, (name) => (chosen = name)}>
          {#each types as { name, pluralLabel } (name)}
            <option value={name}>{pluralLabel}</option>
          {/each}
        </select>
      {/snippet}
    </Labelled>
    {#key type.name}<ImportFlow type={type.name} />{/key}
  </section>
{:else}
  <Empty icon={Blocks} title="Nothing to import into" text="Publish an app first." />
{/if}
