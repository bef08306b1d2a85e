<script lang="ts">
  import type { RunDetail } from '#shared/model/run';
  import type { SqlRequest } from '#shared/model/sql-trigger';
  import { mayRetry, tellRun } from '../../admin/runs/control';
  import TraceView from '../../admin/runs/TraceView.svelte';
  import ValueTable from '../../admin/runs/ValueTable.svelte';
  import { RUN_LOOKS, timeTaken } from '../../admin/runs/words';
  import { formatMoment } from '../../language/format';
  import { translate } from '../../language/translate.svelte';
  import Followed from '../../session/Followed.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Facts from '../../ui/Facts.svelte';
  import { labelNamed } from '../nodes';
  import { useStudio } from '../studio.svelte';
  import { OPERATION_LABELS } from './triggers';

  let { id, request, onclose }: { id: string; request: SqlRequest; onclose: () => void } = $props();
  const studio = useStudio();

  function factsOf(run: RunDetail): Record<string, string | null | undefined> {
    const { trigger: name, table, key, operation } = request;
    return /* text keys */ {
      State: RUN_LOOKS[run.state].label,
      'SQL trigger': labelNamed(studio.file, 'sqlTriggers', name),
      Process: run.label,
      Operation: OPERATION_LABELS[operation],
      Table: table,
      Key: key,
      Queued: formatMoment(run.createdAt),
      Took: timeTaken(run),
    };
  }
</script>

<Dialog title="Request" {onclose}>
  <Followed path="/runs/{id}">
    {#snippet children(run: RunDetail)}
      {#if run.error}<Banner tone="red">{translate(run.error.message)}</Banner>{/if}
      <Facts facts={factsOf(run)} />
      {#if run.parameters && Object.keys(run.parameters).length > 0}
        <h3>Parameters</h3>
        <ValueTable values={run.parameters} />
      {/if}
      {#if run.trace?.steps.length}
        <h3>Trace</h3>
        <TraceView trace={run.trace} />
      {/if}
      {#if !run.finishedAt}<Button onclick={() => tellRun(id, 'cancel')}>Cancel run</Button>{/if}
      {#if mayRetry(run) && !request.fault}
        <Button variant="primary" onclick={() => tellRun(id, 'retry')}>Retry</Button>
      {/if}
    {/snippet}
  </Followed>
</Dialog>
