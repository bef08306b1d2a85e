<!-- @component How a published source is doing, and what it needs. -->
<script lang="ts">
  import type { SourceState } from '#shared/model/crawl';
  import RunBadge from '../../admin/runs/RunBadge.svelte';
  import { plural } from '../../language/language';
  import Badge from '../../ui/Badge.svelte';

  let { source }: { source: SourceState } = $props();
  const { crawl, failures, held } = $derived(source);
</script>

{#if held}<Badge tone="amber">Deletions wait</Badge>{/if}
{#if failures > 0}
  <Badge tone="red">
    {plural(failures, '# failed item', '# failed items')}
  </Badge>
{/if}
{#if crawl}
  <RunBadge run={crawl} />
{:else}
  <Badge>Never crawled</Badge>
{/if}
