<script lang="ts">
  import { v7 as uuid } from 'uuid';
  import { useReplica } from '../../session/live-replica.svelte';
  import { documentPath, useNavigation } from '../../session/navigation';
  import NotFound from '../../ui/NotFound.svelte';
  import Downloading from '../Downloading.svelte';
  import DocumentPage from './DocumentPage.svelte';

  const live = useReplica();
  const { route, navigate } = useNavigation();
  const type = $derived(live.current.app.types.get(route.params.type ?? ''));
  const id = $derived(route.params.id);

  // A new document gets its address at once, so that a reload finds its draft.
  $effect(() => {
    if (!type || id !== 'new') return;
    navigate(documentPath(type.name, uuid()), { replace: true, search: { new: true } });
  });
</script>

{#if !type}
  {#if live.current.isFilled}<NotFound />{:else}<Downloading />{/if}
{:else if id && id !== 'new'}
  {#key id}<DocumentPage {type} {id} />{/key}
{/if}
