<!-- @component What a bulk action's Import and Export rules have come to. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { exportRuleOf } from '#shared/rules/once';
  import type { BulkRun } from '../field/bulk/bulk-run.svelte';
  import { download } from '../session/download';
  import { attempt } from '../ui/attempt';
  import Button from '../ui/Button.svelte';
  import RefusedRows from './RefusedRows.svelte';
  import { tallyText } from './tally';

  let { run, isOver }: { run: BulkRun; isOver: boolean } = $props();
  const { type, action } = $derived(run.order);
  const format = $derived(exportRuleOf(action)?.format);

  function save(): Promise<void> {
    const call = { method: 'POST', body: { runs: run.ids, format } } as const;
    return download(`/export/${type.name}`, `${type.pluralLabel}.${format}`, call);
  }
</script>

{#if run.imported}
  <p role="status">Imported: {tallyText(run.imported)}</p>
  {#if isOver}<RefusedRows tally={run.imported} />{/if}
{/if}
{#if format && isOver && run.done > 0}
  <div>
    <Button variant="primary" icon={Download} onclick={() => attempt(save)}>
      Download the spreadsheet
    </Button>
  </div>
{/if}
