<!-- @component The plain value of one condition, in the input that suits its field. -->
<script lang="ts">
  import type { DocumentType } from '#shared/model/app';
  import { inputFor } from '../../field/inputs/registry';
  import { useReplica } from '../../session/live-replica.svelte';
  import type { FilterField, Row } from './filter-rows';

  interface Props {
    type: DocumentType;
    field: FilterField;
    row: Row;
    onchange: (values: readonly string[]) => void;
  }

  const YES_OR_NO = [
    { name: 'TRUE', label: 'Yes' },
    { name: 'FALSE', label: 'No' },
  ];
  const INPUT_TYPES: Record<string, string> = {
    integer: 'number',
    decimal: 'number',
    date: 'date',
    datetime: 'date',
  };

  let { type, field, row, onchange }: Props = $props();
  const id = $props.id();
  const live = useReplica();
  const value = $derived(row.values[0] ?? '');
  const options = $derived(field.kind === 'boolean' ? YES_OR_NO : field.options);

  /** People and documents are picked as on a form, once the device knows of them. */
  const picked = $derived.by(() => {
    const it = type.fields.get(field.name);
    const isKnown = it?.type === 'reference' && live.paced.app.types.has(it.to);
    return (isKnown || it?.type === 'user') && ['=', '<>'].includes(row.operator) ? it : undefined;
  });

  function toggle(name: string, isOn: boolean): void {
    const others = row.values.filter((it) => it !== name);
    onchange(isOn ? [...others, name] : others);
  }
</script>

{#if options && row.operator === 'in'}
  <div class="cluster" role="group" aria-label="Values">
    {#each options as { name, label } (name)}
      <label class="option">
        <input
          type="checkbox"
          checked={row.values.includes(name)}
          onchange={(event) => toggle(name, event.currentTarget.checked)}
        />
        {label}
      </label>
    {/each}
  </div>
{:else if options}
  <select aria-label="Value" {value} onchange={(event) => onchange([event.currentTarget.value])}>
    {#if options.every(({ name }) => name !== value)}<option {value}>{value}</option>{/if}
    {#each options as { name, label } (name)}<option value={name}>{label}</option>{/each}
  </select>
{:else if picked}
  {const Input = $derived(inputFor(picked))}
  <span id="{id}-label" hidden>Value</span>
  <Input
    field={picked}
    value={value || null}
    control={{
      id,
      'aria-labelledby': `${id}-label`,
      'aria-describedby': '',
      'aria-invalid': undefined,
      'aria-required': undefined,
    }}
    onchange={(it) => onchange([String(it ?? '')])}
  />
{:else}
  <input
    aria-label="Value"
    type={value.includes(':') ? 'text' : (INPUT_TYPES[field.kind] ?? 'text')}
    step="any"
    {value}
    oninput={(event) => onchange([event.currentTarget.value])}
  />
{/if}
