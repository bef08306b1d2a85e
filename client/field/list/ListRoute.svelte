<script lang="ts">
  import { useReplica } from '../../session/live-replica.svelte';
  import { useNavigation } from '../../session/navigation';
  import NotFound from '../../ui/NotFound.svelte';
  import Downloading from '../Downloading.svelte';
  import ListPage from './ListPage.svelte';

  const live = useReplica();
  const { route } = useNavigation();
  const type = $derived(live.current.app.types.get(route.params.type ?? ''));
</script>

{#if type}
  {#key type.name}<ListPage {type} />{/key}
{:else if live.current.isFilled}
  <NotFound />
{:else}
  <Downloading />
{/if}
