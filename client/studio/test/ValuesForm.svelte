<!-- @component Values for just those fields that matter to a test. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { v7 as uuid } from 'uuid';
  import { isDerived, type Field } from '#shared/fields/field';
  import { linesOf, type Json, type Values } from '#shared/model/document';
  import Button from '../../ui/Button.svelte';
  import AddSelect from '../controls/AddSelect.svelte';
  import ValueInput from './ValueInput.svelte';
  import ValuesForm from './ValuesForm.svelte';

  interface Props {
    label: string;
    fields: ReadonlyMap<string, Field>;
    values: Values;
    onchange: (values: Values) => void;
    /** A document cannot be saved without these, so a mock one needs them too. */
    showsRequired?: boolean;
  }

  let { label, fields, values, onchange, showsRequired = false }: Props = $props();
  const settable = $derived([...fields.values()].filter((field) => !isDerived(field)));
  const isNeeded = (field: Field): boolean =>
    showsRequired && field.required?.toUpperCase() === 'TRUE' && !field.shownWhen;
  const isShown = (field: Field): boolean => field.name in values || isNeeded(field);
  const others = $derived(
    settable.filter((it) => !isShown(it)).map(({ name, label }) => ({ value: name, label })),
  );

  function set(name: string, value: Json): void {
    onchange({ ...values, [name]: value });
  }

  function leaveOut(name: string): void {
    onchange(Object.fromEntries(Object.entries(values).filter(([key]) => key !== name)));
  }
</script>

{#snippet lines({ name, label }: Field, columns: ReadonlyMap<string, Field>)}
  {const all = $derived(linesOf(values[name]))}
  <div class="stack">
    {#each all as line, index (line._id)}
      <ValuesForm
        label="{label}, line {index + 1}"
        fields={columns}
        values={line}
        onchange={(next) => set(name, all.with(index, { ...next, _id: line._id }))}
        showsRequired
      />
    {/each}
    <Button icon={Plus} onclick={() => set(name, [...all, { _id: uuid() }])}>
      Add to {label}
    </Button>
  </div>
{/snippet}

<fieldset class="stack">
  <legend>{label}</legend>
  {#each settable.filter(isShown) as field (field.name)}
    <div class="row">
      {#if field.columns}
        {@render lines(field, field.columns)}
      {:else}
        <ValueInput
          {field}
          value={values[field.name] ?? null}
          onchange={(value) => set(field.name, value)}
        />
      {/if}
      {#if !isNeeded(field)}
        <Button
          variant="quiet"
          icon={X}
          aria-label="Leave out {field.label}"
          onclick={() => leaveOut(field.name)}
        />
      {/if}
    </div>
  {/each}
  {#if others.length > 0}
    <AddSelect prompt="Add a field…" options={others} onadd={(name) => set(name, null)} />
  {/if}
</fieldset>

<style>
  fieldset {
    gap: var(--space-3);
    padding: var(--space-2) var(--space-3) var(--space-3);
    border: var(--border);
    border-radius: var(--radius);
  }
  legend {
    padding: 0 var(--space-1);
  }
  .row {
    display: grid;
    grid-auto-flow: column;
    grid-template-columns: minmax(0, 1fr);
    align-items: end;
  }
</style>
