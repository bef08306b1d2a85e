<script lang="ts">
  import { compileField } from '#shared/fields/field';
  import type { Crud } from '#shared/model/task';
  import Labelled from '../../ui/Labelled.svelte';
  import TriggerChoice from '../sql-triggers/TriggerChoice.svelte';
  import ItemInputs from './ItemInputs.svelte';
  import MockCalls from './MockCalls.svelte';
  import PairsForm from './PairsForm.svelte';
  import type { Test } from './test.svelte';
  import ValueInput from './ValueInput.svelte';
  import ValuesForm from './ValuesForm.svelte';

  const CHANGES: Record<Crud, string> = {
    create: 'The document is created',
    update: 'The document is changed',
    delete: 'The document is deleted',
  };
  const USER = compileField({ name: 'user', type: 'user', help: 'You, if left empty.' });

  let { test }: { test: Test } = $props();
  const { type, kind } = $derived(test);
  const isChange = $derived(kind === 'trigger' && test.crud !== 'delete');
  const isPublished = $derived(test.live.current.app.types.has(type?.name ?? ''));
  const documentField = $derived(
    compileField({
      name: 'document',
      type: 'reference',
      to: type?.name ?? '',
      help: 'Leave it empty to make one up.',
    }),
  );
</script>

{#snippet statusSelect(label: string, key: 'status' | 'newStatus', none?: string)}
  <Labelled {label}>
    {#snippet children(control)}
      <select {...control} bind:value={test[key]}>
        {#if none}<option value="">{none}</option>{/if}
        {#each type?.statuses.values() ?? [] as { name, label } (name)}
          <option value={name}>{label}</option>
        {/each}
      </select>
    {/snippet}
  </Labelled>
{/snippet}

{#if kind === 'pipeline' || kind === 'source'}
  <ItemInputs {test} />
{:else if kind !== 'scheduled' && kind !== 'event'}
  <ValueInput
    field={USER}
    value={test.user}
    onchange={(user) => (test.user = user as string | null)}
  />
{/if}
{#if type}
  {#if isPublished}
    <ValueInput
      field={documentField}
      value={test.document}
      onchange={(id) => (test.document = id as string | null)}
    />
  {/if}
  {#if !test.document}
    {@render statusSelect('Status', 'status')}
    <ValuesForm
      label="Values of the document"
      fields={type.fields}
      values={test.values}
      onchange={(values) => (test.values = values)}
      showsRequired
    />
  {/if}
  {#if kind === 'trigger'}
    <Labelled label="What happens">
      {#snippet children(control)}
        <select {...control} bind:value={test.crud}>
          {#each test.cruds as crud (crud)}<option value={crud}>{CHANGES[crud]}</option>{/each}
        </select>
      {/snippet}
    </Labelled>
  {/if}
  {#if isChange}{@render statusSelect('New status', 'newStatus', 'The status stays')}{/if}
  {#if isChange || kind === 'user'}
    <ValuesForm
      label={isChange ? 'New values' : 'What the user changes first'}
      fields={type.fields}
      values={test.edits}
      onchange={(edits) => (test.edits = edits)}
    />
  {/if}
{/if}
{#if kind === 'process'}<TriggerChoice {test} />{/if}
{#if kind === 'event' || test.given.length > 0}
  <PairsForm
    label={kind === 'event' ? 'Event info' : 'Parameters'}
    isFixed={kind !== 'event'}
    bind:pairs={test.given}
  />
{/if}
{#if test.calls.length > 0}
  <MockCalls bind:calls={test.calls} />
{/if}
