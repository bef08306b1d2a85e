<script lang="ts">
  import { statusLabel, type DocumentType } from '#shared/model/app';
  import Badge from '../ui/Badge.svelte';

  let { type, status }: { type: DocumentType; status: string } = $props();
</script>

<Badge tone={type.statuses.get(status)?.color}>{statusLabel(type, status)}</Badge>
