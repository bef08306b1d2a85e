<!-- @component A link to a document that the device may not hold. -->
<script lang="ts">
  import type { Document } from '#shared/model/document';
  import { useReplica } from '../session/live-replica.svelte';
  import { documentPath } from '../session/navigation';
  import { titleOf } from './format';

  let { type, id, known }: { type: string; id: string; known?: Document } = $props();
  const live = useReplica();
  const document = $derived(live.paced.document(id) ?? known);
  const label = $derived(live.paced.app.types.get(type)?.label ?? type);
</script>

<a href={documentPath(type, id)}>
  {document ? titleOf(live.paced, document) : `${label} …${id.slice(-6)}`}
</a>

<style>
  a {
    font-weight: 650;
    text-underline-offset: 0.2em;
  }
</style>
