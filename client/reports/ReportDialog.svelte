<script lang="ts">
  import type { DocumentType } from '#shared/model/app';
  import { labelOf } from '#shared/model/names';
  import { reportsOf } from '#shared/reports/catalogue';
  import type { Format } from '#shared/reports/formats';
  import { useReplica } from '../session/live-replica.svelte';
  import Banner from '../ui/Banner.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { downloadReport } from './download';
  import FormatButtons from './FormatButtons.svelte';

  let { type, id, onclose }: { type: DocumentType; id: string; onclose: () => void } = $props();
  const live = useReplica();

  // What there is to tell of the report would be hidden behind the dialog.
  function make(report: string, format: Format): Promise<void> {
    const wanted = { type: type.name, document: id, report };
    return downloadReport(live.untracked, wanted, format).finally(onclose);
  }
</script>

<Dialog title="Download a report" {onclose}>
  {#if live.current.draft(id)}
    <Banner tone="amber">Your latest changes are not in a report until you save them.</Banner>
  {/if}
  {#each reportsOf(type) as report (report.name)}
    <section>
      <h3>{labelOf(report)}</h3>
      <FormatButtons label={labelOf(report)} make={(format) => make(report.name, format)} />
    </section>
  {/each}
</Dialog>

<style>
  h3 {
    margin-bottom: var(--space-2);
  }
</style>
