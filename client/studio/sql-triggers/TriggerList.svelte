<!-- @component The SQL triggers of one process or of all, and the health of their listeners. -->
<script lang="ts">
  import DatabaseZap from '@lucide/svelte/icons/database-zap';
  import Radio from '@lucide/svelte/icons/radio';
  import type { JsonObject } from '#shared/draft/cells';
  import { idOf } from '#shared/draft/tree';
  import type { SqlTriggerStatus } from '#shared/model/sql-request';
  import { formatMoment } from '../../language/format';
  import { translate } from '../../language/translate.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Empty from '../../ui/Empty.svelte';
  import { labelNamed } from '../nodes';
  import { useStudio } from '../studio.svelte';
  import type { Monitor } from './monitor.svelte';
  import TriggerRow from './TriggerRow.svelte';
  import { triggersOf } from './triggers';

  let { monitor, process }: { monitor: Monitor; process?: string } = $props();
  const studio = useStudio();
  const triggers = $derived(triggersOf(studio, process));
  const statuses = $derived(
    monitor.overview.triggers.filter((it) => process === undefined || it.process === process),
  );
  const deleted = $derived(statuses.filter((it) => !triggersOf(studio).map(statusOf).includes(it)));
  const listeners = $derived(
    monitor.overview.listeners.filter((it) =>
      statuses.some((status) => status.connection === it.connection),
    ),
  );

  function statusOf(trigger: JsonObject): SqlTriggerStatus | undefined {
    return monitor.overview.triggers.find(
      (it) => it.name === trigger.name && it.state !== 'removing',
    );
  }
</script>

{#if monitor.failure}<Banner tone="amber">{translate(monitor.failure)}</Banner>{/if}
{#each listeners as { connection: name, problem, failingSince, lastCopyAt } (name)}
  {const label = $derived(labelNamed(studio.file, 'connections', name))}
  {#if problem && failingSince}
    <Banner tone="red">
      <p>
        Nothing has been read from {label} since {formatMoment(failingSince)}. Its changes wait
        there.
      </p>
      <p class="small">{translate(problem)}</p>
    </Banner>
  {:else}
    <Banner tone="green" icon={Radio}>
      <p>Listening to {label}.</p>
      {#if lastCopyAt}<p class="small">Last change: {formatMoment(lastCopyAt)}</p>{/if}
    </Banner>
  {/if}
{/each}
{#if triggers.length + deleted.length > 0}
  <ul class="card ruled" aria-label="SQL triggers">
    {#each triggers as trigger (idOf(trigger))}
      <TriggerRow {trigger} status={statusOf(trigger)} {monitor} />
    {/each}
    {#each deleted as status (status.id)}<TriggerRow {status} {monitor} />{/each}
  </ul>
{:else}
  <Empty
    icon={DatabaseZap}
    title="No SQL triggers yet"
    text="A SQL trigger starts a process whenever a row changes in another system's database."
  />
{/if}
