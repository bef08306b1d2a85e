<!-- @component Items side by side, with a column for each of their values. -->
<script lang="ts">
  import { own } from '#shared/expressions/values';
  import type { Preview } from '#shared/model/crawl';
  import type { Json } from '#shared/model/document';
  import { pairsOf } from '../test/pairs';

  const MAX_COLUMNS = 100;

  let { label, items }: { label: string; items: Preview['items'] } = $props();
  const columns = $derived(
    [...new Set(items.flatMap(({ item }) => Object.keys(item)))].slice(0, MAX_COLUMNS),
  );

  function textOf(value: Json | undefined): string {
    return pairsOf(value)
      .map(({ name, text }) => (name ? `${name}: ${text}` : text))
      .join(', ');
  }
</script>

<!-- It scrolls sideways, which a keyboard must be able to do. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div role="group" aria-label={label} tabindex="0">
  <table class="small">
    <thead>
      <tr>
        <th scope="col">Key</th>
        {#each columns as column (column)}<th scope="col">{column || '–'}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each items as { key, item, fault }, index (index)}
        <tr>
          <th scope="row" class={['truncate', { fault }]}>{key ?? 'No key'}</th>
          {#each columns as column (column)}
            {const text = $derived(textOf(own(item, column)))}
            <td class="truncate" title={text}>{text}</td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  div {
    max-height: 26rem;
    overflow: auto;
  }
  th,
  td {
    max-width: 18rem;
    white-space: nowrap;
  }
  .fault {
    color: var(--red);
  }
</style>
