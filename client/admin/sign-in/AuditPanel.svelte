<script lang="ts">
  import ScrollText from '@lucide/svelte/icons/scroll-text';
  import type { AuditEntry } from '#shared/model/audit';
  import { translate } from '../../language/translate.svelte';
  import Fetched from '../../session/Fetched.svelte';
  import { useNavigation } from '../../session/navigation';
  import { session } from '../../session/session.svelte';
  import Chips from '../../ui/Chips.svelte';
  import Empty from '../../ui/Empty.svelte';
  import Labelled from '../../ui/Labelled.svelte';
  import TextField from '../../ui/TextField.svelte';
  import { AddressFilter } from '../address';
  import Pager from '../Pager.svelte';
  import AuditRow from './AuditRow.svelte';

  const OUTCOMES = [
    { label: 'All' },
    { name: 'false', label: 'Done' },
    { name: 'true', label: 'Refused' },
  ];

  const filter = new AddressFilter(useNavigation(), 'audit', ['name', 'act', 'refused', 'day']);
  const kinds = session.request<{ acts: string[] }>('/audit/acts').catch(() => ({ acts: [] }));
  const path = $derived.by(() => {
    const { day, ...rest } = filter.values;
    return `/audit?${new URLSearchParams({ ...rest, until: endOf(day) })}`;
  });

  /** In this browser's time zone, which the entries are shown in. */
  function endOf(day = ''): string {
    const last = Date.parse(`${day}T23:59:59.999`);
    return Number.isNaN(last) ? '' : new Date(last + 1).toISOString();
  }
</script>

<div class="across">
  <TextField
    label="User or name"
    type="search"
    autocomplete="off"
    autocapitalize="none"
    value={filter.values.name ?? ''}
    onchange={(event) => filter.narrow({ name: event.currentTarget.value })}
  />
  <Labelled label="Act">
    {#snippet children(control)}
      <select
        {...control}
        bind:value={() => filter.values.act ?? '', (act) => filter.narrow({ act })}
      >
        <option value="">Every act</option>
        {#await kinds then { acts }}
          {#each acts as act (act)}<option value={act}>{translate(act)}</option>{/each}
        {/await}
      </select>
    {/snippet}
  </Labelled>
  <TextField
    label="On or before"
    type="date"
    max="9999-12-30"
    value={filter.values.day ?? ''}
    onchange={(event) => filter.narrow({ day: event.currentTarget.value })}
  />
</div>
<Chips
  label="Show by outcome"
  chips={OUTCOMES}
  bind:value={() => filter.values.refused, (refused) => filter.narrow({ refused })}
/>

<Fetched {path}>
  {#snippet children({ entries, next }: { entries: AuditEntry[]; next: string | null })}
    {#if entries.length > 0}
      <ol class="card ruled" aria-label="Audit log">
        {#each entries as entry (entry.id)}<AuditRow {entry} />{/each}
      </ol>
    {:else}
      <div class="card">
        <Empty
          icon={ScrollText}
          title="Nothing matches"
          text="Sign-ins, and whatever admins change, are logged here."
        />
      </div>
    {/if}
    <Pager {filter} {next} />
  {/snippet}
</Fetched>

<style>
  .across {
    --column: 9rem;
    gap: var(--space-3);
  }
</style>
