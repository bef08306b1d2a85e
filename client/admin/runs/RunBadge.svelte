<script lang="ts">
  import type { RunSummary } from '#shared/model/run';
  import Badge from '../../ui/Badge.svelte';
  import { RUN_LOOKS } from './words';

  let { run }: { run: Pick<RunSummary, 'kind' | 'state'> } = $props();
  const { tone, label } = $derived(RUN_LOOKS[run.state]);
  /** A crawl that was cancelled can be resumed, so it has only been stopped. */
  const isStopped = $derived(run.kind === 'crawl' && run.state === 'cancelled');
</script>

<Badge {tone}>{isStopped ? 'Stopped' : label}</Badge>
