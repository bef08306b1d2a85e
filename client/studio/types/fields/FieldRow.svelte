<script lang="ts">
  import Sigma from '@lucide/svelte/icons/sigma';
  import type { JsonObject } from '#shared/draft/cells';
  import { labelIn, textAt } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import NodeRow from '../../controls/NodeRow.svelte';
  import { kindOf } from './kinds';

  let { field, ...row }: { field: JsonObject; among: string; onmove: (index: number) => void } =
    $props();
  const kind = $derived(kindOf(field));
</script>

<NodeRow node={idOf(field)} {...row}>
  {#if kind}<kind.icon size={18} color="var(--accent)" />{/if}
  <span class={['truncate', { required: textAt(field, 'required') === 'true' }]}>
    {labelIn(field)}
  </span>
  {#if field.computed !== undefined}<Sigma size={14} color="var(--edge)" />{/if}
</NodeRow>

<style>
  .required::after {
    color: var(--red);
    content: ' *' / '';
  }
</style>
