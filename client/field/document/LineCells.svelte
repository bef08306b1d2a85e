<!-- @component The controls of one line, which a keystroke in another line leaves alone. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { isDerived, type Field } from '#shared/fields/field';
  import type { Json, Line } from '#shared/model/document';
  import type { Editor } from './editor.svelte';
  import FieldControl from './FieldControl.svelte';
  import { Steady } from './steady.svelte';

  interface Props {
    editor: Editor;
    columns: readonly Field[];
    line: Line;
    /** The line with its defaults and the results of its formulas. */
    worked: Line | undefined;
    onchange: (line: Line, column: Field, value: Json) => void;
  }

  let { editor, columns, line, worked, onchange }: Props = $props();
  const id = untrack(() => line._id);
  const values = new Steady(() => columns.map(valueIn));

  function valueIn(column: Field): Json {
    const typed = isDerived(column) ? undefined : line[column.name];
    return typed === undefined ? (worked?.[column.name] ?? null) : typed;
  }
</script>

<div class="cells">
  {#each columns as column, index (column.name)}
    {#if editor.isShown(column, id)}
      <div data-type={column.type}>
        <FieldControl
          {editor}
          field={column}
          line={id}
          value={values.current[index] ?? null}
          onchange={(value) => onchange(line, column, value)}
        />
      </div>
    {/if}
  {/each}
</div>

<style>
  .cells {
    display: flex;
    flex-wrap: wrap;
    grid-area: cells;
    gap: var(--space-3);
  }
  .cells > div {
    flex: 1 1 9rem;
    min-width: 0;
  }
  .cells > :is([data-type='integer'], [data-type='decimal'], [data-type='boolean']) {
    flex-basis: 6rem;
  }
  .cells > :is([data-type='text'], [data-type='reference'], [data-type='datetime']) {
    flex: 6 1 13rem;
  }
  .cells > :is([data-type='location'], [data-type='barcode'], [data-type='signature']) {
    flex-basis: 18rem;
  }
  .cells > :is([data-type='longText'], [data-type='photo'], [data-type='file']) {
    flex-basis: 100%;
  }
</style>
