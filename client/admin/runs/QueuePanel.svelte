<script lang="ts">
  import { useNavigation } from '../../session/navigation';
  import RunList from './RunList.svelte';
  import RunView from './RunView.svelte';

  const { route } = useNavigation();
</script>

{#if route.search.run}
  {#key route.search.run}<RunView id={String(route.search.run)} />{/key}
{:else}
  <RunList />
{/if}
