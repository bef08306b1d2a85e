<script lang="ts">
  import type { AuditEntry } from '#shared/model/audit';
  import { labelOf } from '#shared/model/names';
  import { formatMoment } from '../../language/format';
  import { translate } from '../../language/translate.svelte';
  import Badge from '../../ui/Badge.svelte';
  import Facts from '../../ui/Facts.svelte';

  let { entry }: { entry: AuditEntry } = $props();
  const { at, act, username, address, subject, refusal, route, details } = $derived(entry);
  const given = $derived(
    Object.entries(details).map(([name, value]) => [translate(labelOf({ name })), wordsFor(value)]),
  );
  const facts = $derived(/* text keys */ { Error: refusal, Request: route, Time: at });

  function wordsFor(value: AuditEntry['details'][string]): string {
    if (typeof value === 'boolean') return value ? 'Yes' : 'No';
    return String(value ?? '') || 'None';
  }
</script>

<li>
  <details>
    <summary>
      <span><strong>{translate(act)}</strong> {subject}</span>
      {#if refusal}<Badge tone="red">Refused</Badge>{/if}
      <span class="small soft">
        {[username, formatMoment(at), address].filter(Boolean).join(' · ')}
      </span>
    </summary>
    <div>
      <Facts facts={{ ...Object.fromEntries(given), ...facts }} />
    </div>
  </details>
</li>

<style>
  summary {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    column-gap: var(--space-3);
    padding: var(--space-3) var(--space-4);
    outline-offset: -3px;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  summary:hover {
    background: var(--paper);
  }
  .small {
    grid-column: 1 / -1;
  }
  div {
    padding: 0 var(--space-4) var(--space-4);
    overflow-wrap: anywhere;
  }
</style>
