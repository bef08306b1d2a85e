<script lang="ts">
  import type { DocumentType } from '#shared/model/app';
  import type { Document } from '#shared/model/document';
  import { formatCount } from '../../language/format';
  import Chips from '../../ui/Chips.svelte';
  import { countByStatus } from './filters';

  interface Props {
    type: DocumentType;
    documents: readonly Pick<Document, 'status'>[];
    status: string | undefined;
  }

  let { type, documents, status = $bindable() }: Props = $props();
  const counts = $derived(countByStatus(documents));
  const chips = $derived([
    { label: 'All', count: formatCount(documents.length) },
    ...[...type.statuses.values()].map(({ name, label }) => ({
      name,
      label,
      count: formatCount(counts.get(name) ?? 0),
    })),
  ]);
</script>

<Chips label="Show by status" {chips} bind:value={status} />
