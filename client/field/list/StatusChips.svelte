<script lang="ts">
  import type { DocumentType } from '#shared/model/app';
  import { formatCount } from '../../language/format';
  import Chips from '../../ui/Chips.svelte';
  import { totalOf } from './filters';

  interface Props {
    type: DocumentType;
    counts: ReadonlyMap<string, number>;
    status: string | undefined;
  }

  let { type, counts, status = $bindable() }: Props = $props();
  const chips = $derived([
    { label: 'All', count: formatCount(totalOf(counts)) },
    ...[...type.statuses.values()].map(({ name, label }) => ({
      name,
      label,
      count: formatCount(counts.get(name) ?? 0),
    })),
  ]);
</script>

<Chips label="Show by status" {chips} bind:value={status} />
