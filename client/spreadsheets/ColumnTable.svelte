<!-- @component Each column of a file: the field that it goes to, and its first values as read. -->
<script lang="ts">
  import type { Outline, SampleRow } from '#shared/model/import';
  import { formatDate, formatMoment } from '../language/format';
  import { swapSeparators } from '../language/language';

  interface Props {
    outline: Outline;
    columns: readonly string[];
    sample: readonly SampleRow[];
    onchange: (columns: string[]) => void;
  }

  let { outline, columns, sample, onchange }: Props = $props();
  const fields = $derived(new Map(outline.fields.map((field) => [field.path, field])));

  /** A field has one column, so the one that had it lets go. */
  function map(index: number, path: string): void {
    onchange(columns.map((other) => (other === path ? '' : other)).with(index, path));
  }

  function shown({ text, isRead }: SampleRow['cells'][number], path = ''): string {
    const kind = isRead && text !== '' ? fields.get(path)?.kind : undefined;
    if (path === 'password') return text && '••••••••';
    if (kind === 'boolean') return text === 'true' ? 'Yes' : 'No';
    if (kind === 'decimal') return swapSeparators(text);
    if (kind === 'datetime') return formatMoment(text);
    return kind === 'date' ? formatDate(text) : text;
  }
</script>

<div class="frame">
  <table aria-label="Columns">
    <thead>
      <tr>
        <th scope="col">Column</th>
        <th scope="col" class="field">Goes to</th>
        {#each sample as { number } (number)}<th scope="col" class="value">Row {number}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each outline.headings as heading, index (index)}
        {const name = $derived(heading || `Column ${index + 1}`)}
        <tr>
          <th scope="row">{name}</th>
          <td>
            <select
              aria-label="Field for {name}"
              class={{ soft: !columns[index] }}
              bind:value={() => columns[index] ?? '', (path) => map(index, path)}
            >
              <option value="">Leave out</option>
              {#each outline.fields as { path, label } (path)}
                <option value={path}>{label}</option>
              {/each}
            </select>
          </td>
          {#each sample as { number, cells } (number)}
            {const cell = $derived(cells[index] ?? { text: '', isRead: false })}
            <td class={['value truncate', { soft: !cell.isRead }]}>
              {shown(cell, columns[index])}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  .frame {
    container-type: inline-size;
  }
  table {
    table-layout: fixed;
  }
  tbody th {
    color: var(--ink);
  }
  td {
    padding-block: var(--space-1);
  }
  .field {
    width: 28%;
  }
  @container (width < 40rem) {
    .field {
      width: 40%;
    }
    .value + .value {
      display: none;
    }
  }
</style>
