<!-- @component The colleagues who have a node selected, or its page open. -->
<script lang="ts">
  import { useStudio } from '../studio.svelte';
  import Avatar from './Avatar.svelte';

  let { node }: { node: string } = $props();
  const { presence } = useStudio();
  const peers = $derived(presence.others.filter((it) => [it.selected, it.page].includes(node)));
</script>

{#if peers.length > 0}
  <span>
    {#each peers as { client, user } (client)}<Avatar {user} />{/each}
  </span>
{/if}

<style>
  span {
    display: inline-flex;
    flex: none;
  }
</style>
