<script lang="ts">
  import SquareFunction from '@lucide/svelte/icons/square-function';
  import TextCursorInput from '@lucide/svelte/icons/text-cursor-input';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { DocumentType } from '#shared/model/app';
  import Button from '../../ui/Button.svelte';
  import Deferred from '../controls/Deferred.svelte';
  import { blankRow, filterFields, operatorsFor, takesValue, type Row } from './filter-rows';
  import FilterValue from './FilterValue.svelte';
  import { codeEditor } from './on-demand';
  import type { Situation } from './vocabulary';

  interface Props {
    label: string;
    row: Row;
    type: DocumentType;
    situation: Situation;
    /** Undefined removes the row. */
    onchange: (row: Row | undefined) => void;
  }

  let { label, row, type, situation, onchange }: Props = $props();
  const fields = $derived(filterFields(type));
  const field = $derived(fields.find(({ name }) => name === row.field));
  const isFormula = $derived(row.formula !== undefined);

  function setField(name: string): void {
    const chosen = fields.find((it) => it.name === name);
    if (chosen) onchange(blankRow(chosen));
  }

  function setOperator(operator: string): void {
    const values = row.values.length > 0 || !field ? row.values : blankRow(field).values;
    onchange({ ...row, operator, values, formula: operator === 'in' ? undefined : row.formula });
  }
</script>

<div class="row" role="group" aria-label={label}>
  <select aria-label="Field" value={row.field} onchange={(it) => setField(it.currentTarget.value)}>
    {#each fields as { name, label: text } (name)}<option value={name}>{text}</option>{/each}
  </select>
  <select
    aria-label="Operator"
    value={row.operator}
    onchange={(it) => setOperator(it.currentTarget.value)}
  >
    {#each Object.entries(field ? operatorsFor(field) : {}) as [value, text] (value)}
      <option {value}>{text}</option>
    {/each}
  </select>
  <Button
    variant="quiet"
    icon={Trash}
    aria-label="Remove condition"
    onclick={() => onchange(undefined)}
  />
  {#if field && takesValue(row)}
    <div class="value">
      {#if row.formula === undefined}
        <FilterValue {type} {field} {row} onchange={(values) => onchange({ ...row, values })} />
      {:else}
        <Deferred
          part={codeEditor}
          label="Value"
          mode="expression"
          value={row.formula}
          {situation}
          onchange={(formula: string) => onchange({ ...row, formula })}
        />
      {/if}
    </div>
    {#if row.operator !== 'in'}
      <Button
        variant="quiet"
        icon={isFormula ? TextCursorInput : SquareFunction}
        aria-label={isFormula ? 'Use a fixed value' : 'Work the value out'}
        onclick={() =>
          onchange({ ...row, values: blankRow(field).values, formula: isFormula ? undefined : '' })}
      />
    {/if}
  {/if}
</div>

<style>
  .row {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) auto;
    align-items: start;
    gap: var(--space-2);
    padding: var(--space-2) 0 var(--space-2) var(--space-2);
    border-radius: var(--radius);
    background: var(--sunken);
  }
  .value {
    grid-column: span 2;
  }
</style>
