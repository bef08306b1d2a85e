<!-- @component Named values of any shape. Those inside others open on a tap. -->
<script lang="ts">
  import { formatCount } from '../../language/format';
  import Disclosure from '../../ui/Disclosure.svelte';
  import ValueTable from './ValueTable.svelte';

  const MAX_ROWS = 200;

  let { values }: { values: object } = $props();
  const rows = $derived(Object.entries(values));

  function textOf(value: unknown): string {
    if (typeof value === 'boolean') return value ? 'Yes' : 'No';
    return value === null || value === '' ? '–' : String(value);
  }
</script>

<table>
  <tbody>
    {#each rows.slice(0, MAX_ROWS) as [key, value] (key)}
      {const name = $derived(Array.isArray(values) ? String(Number(key) + 1) : key)}
      <tr>
        {#if typeof value === 'object' && value !== null}
          <td colspan="2" class="inner">
            <Disclosure label="{name} ({formatCount(Object.keys(value).length)})">
              <div><ValueTable values={value} /></div>
            </Disclosure>
          </td>
        {:else}
          <th scope="row">{name}</th>
          <td class="text">{textOf(value)}</td>
        {/if}
      </tr>
    {/each}
  </tbody>
</table>
{#if rows.length > MAX_ROWS}
  <p class="soft">
    And {formatCount(rows.length - MAX_ROWS)} more.
  </p>
{/if}

<style>
  .text {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .inner {
    padding: 0;
  }
  div {
    padding-left: var(--space-4);
  }
</style>
