<script lang="ts">
  import type { Row } from './changes';

  interface Props {
    rows: readonly Row[];
    /** The headings over the old and new values. The first is left out if all are empty. */
    before: string;
    after: string;
    /** The side that each row's author wrote. */
    authored?: 'old' | 'new';
  }

  let { rows, before, after, authored = 'new' }: Props = $props();
  const hasOld = $derived(authored === 'old' || rows.some((row) => row.old));
</script>

{#snippet cell(row: Row, side: 'old' | 'new')}
  <td>
    <span class={[side, { soft: !row[side] }]}>{row[side] || '–'}</span>
    {#if row.files?.[side].length}
      {#await import('./evidence/FileTiles.svelte') then { default: FileTiles }}
        <FileTiles files={row.files[side]} />
      {/await}
    {/if}
    {#if row.by && side === authored}<span class="small soft">by {row.by}</span>{/if}
  </td>
{/snippet}

<table>
  <thead>
    <tr>
      <th scope="col" class="field">Field</th>
      {#if hasOld}<th scope="col">{before}</th>{/if}
      <th scope="col">{after}</th>
    </tr>
  </thead>
  <tbody>
    {#each rows as row, index (index)}
      <tr>
        <th scope="row">{row.label}</th>
        {#if hasOld}{@render cell(row, 'old')}{/if}
        {@render cell(row, 'new')}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    /* A file here may be a signature, which must not be cropped. */
    --tile-fit: contain;
    table-layout: fixed;
  }
  .field {
    width: 30%;
  }
  span {
    display: block;
    white-space: pre-wrap;
  }
  .new {
    font-weight: 600;
  }
</style>
