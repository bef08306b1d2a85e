<!-- @component A SQL trigger as the draft has it, as it is published, or both. -->
<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { JsonObject } from '#shared/draft/cells';
  import { labelIn, textAt } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import type { SqlTriggerStatus } from '#shared/model/sql-request';
  import { plural } from '../../language/language';
  import { translate } from '../../language/translate.svelte';
  import Badge from '../../ui/Badge.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import type { Tone } from '../../ui/tone';
  import { useStudioNavigation } from '../navigation.svelte';
  import { labelNamed } from '../nodes';
  import { useStudio } from '../studio.svelte';
  import type { Monitor } from './monitor.svelte';

  const LOOKS: Record<SqlTriggerStatus['state'], { label: string; tone: Tone }> = {
    waiting: { label: 'Not installed yet', tone: 'amber' },
    installed: { label: 'Installed', tone: 'green' },
    damaged: { label: 'Damaged', tone: 'red' },
    removing: { label: 'Being removed', tone: 'amber' },
  };

  interface Props {
    trigger?: JsonObject;
    status?: SqlTriggerStatus;
    monitor: Monitor;
  }

  let { trigger, status, monitor }: Props = $props();
  const studio = useStudio();
  const navigation = useStudioNavigation();
  const shown = $derived(trigger ?? { ...status });
  const label = $derived(labelIn(shown));
  const route = $derived([
    labelAt('connections', 'connection'),
    textAt(shown, 'table'),
    labelAt('processes', 'process'),
  ]);

  function labelAt(list: string, key: string): string {
    const name = textAt(shown, key);
    return name && labelNamed(studio.file, list, name);
  }
</script>

<li class="stack" aria-label={label}>
  <div class="cluster">
    <div class="text">
      <div class="cluster">
        <strong>{label}</strong>
        {#if trigger && studio.faultsAt(idOf(trigger)).length > 0}
          <Badge tone="red">Incomplete</Badge>
        {:else if !status}
          <Badge>Not published</Badge>
        {/if}
        {#if status}<Badge tone={LOOKS[status.state].tone}>{LOOKS[status.state].label}</Badge>{/if}
        {#if status?.enabled === false}<Badge>Disabled</Badge>{/if}
        {#if !trigger && status?.state !== 'removing'}<Badge>Deleted in the draft</Badge>{/if}
      </div>
      <p class="small soft">{route.filter(Boolean).join(' › ')}</p>
      {#if status}
        <p class="small soft">
          {plural(status.queued, '# request', '# requests')}
          {#if status.skipped > 0}
            · {plural(status.skipped, '# change skipped', '# changes skipped')}
          {/if}
        </p>
      {/if}
    </div>
    <div class="cluster">
      {#if status && status.state !== 'removing'}
        <Button onclick={() => monitor.tell(status.id, status.enabled ? 'disable' : 'enable')}>
          {status.enabled ? 'Disable' : 'Enable'}
        </Button>
      {/if}
      {#if trigger}
        <Button onclick={() => navigation.select(idOf(trigger))}>Edit</Button>
        <Button
          variant="quiet"
          icon={Trash}
          aria-label="Delete {label}"
          onclick={() => studio.draft.remove(idOf(trigger))}
        />
      {/if}
    </div>
  </div>
  {#if status?.problem}
    <Banner tone={LOOKS[status.state].tone}>
      {translate(status.problem)}
      {#if status.state === 'damaged'}Changes may have been missed.{/if}
      {#snippet actions()}
        {#if status.state === 'damaged'}
          <Button onclick={() => monitor.tell(status.id, 'repair')}>Repair</Button>
        {:else}
          <Button onclick={() => monitor.tell(status.id, 'check')}>Try again</Button>
        {/if}
        {#if status.state === 'removing'}
          <Button onclick={() => monitor.forget(status.id)}>Stop trying</Button>
        {/if}
      {/snippet}
    </Banner>
  {/if}
</li>

<style>
  li {
    gap: var(--space-2);
    padding: var(--space-3) var(--space-4);
  }
  .text {
    flex: 1 1 14rem;
    min-width: 0;
  }
</style>
