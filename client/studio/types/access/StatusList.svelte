<script lang="ts">
  import { labelIn, objectsAt, textAt } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import Badge from '../../../ui/Badge.svelte';
  import type { Tone } from '../../../ui/tone';
  import { addNamed } from '../../controls/add';
  import AddText from '../../controls/AddText.svelte';
  import NodeRow from '../../controls/NodeRow.svelte';
  import { useStudio } from '../../studio.svelte';

  let { type }: { type: string } = $props();
  const studio = useStudio();
  const spot = $derived({ parent: type, list: 'statuses' });
</script>

<div>
  {#each objectsAt(studio.node(type), 'statuses') as status, place (idOf(status))}
    <NodeRow
      node={idOf(status)}
      among="statuses"
      onmove={(index) => studio.draft.move(idOf(status), { ...spot, index })}
    >
      <Badge tone={textAt(status, 'color') as Tone}>{labelIn(status)}</Badge>
      {#if place === 0}<span class="small soft">First</span>{/if}
    </NodeRow>
  {:else}
    <p class="small soft">A type without statuses is a plain list, such as sites or products.</p>
  {/each}
</div>
<AddText what="status" onadd={(label) => addNamed(studio, spot, label)} />
