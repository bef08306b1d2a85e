<!-- @component In a process's test: asks for just the values that one of its SQL triggers passes. -->
<script lang="ts">
  import { labelIn, nameIn, textAt, textsAt } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import Labelled from '../../ui/Labelled.svelte';
  import type { Test } from '../test/test.svelte';
  import { triggersOf } from './triggers';

  let { test }: { test: Test } = $props();
  const triggers = $derived(triggersOf(test.studio, nameIn(test.subject)));

  function choose(id: string): void {
    const trigger = triggers.find((it) => idOf(it) === id);
    const sourceOf = (name: string): string => textAt(trigger, ['parameters', name]);
    const known = new Map([
      ['$operation', textsAt(trigger, 'on')[0]],
      ['$table', textAt(trigger, 'table')],
    ]);
    const typed = new Map(test.given.map(({ name, text }) => [name, text]));
    test.given = textsAt(test.subject, 'parameters')
      .filter((name) => !trigger || sourceOf(name))
      .map((name) => ({ name, text: known.get(sourceOf(name)) ?? typed.get(name) ?? '' }));
  }
</script>

{#if triggers.length > 0}
  <Labelled label="Started by" help="For a SQL trigger, make up the values of the row.">
    {#snippet children(control)}
      <select {...control} onchange={(event) => choose(event.currentTarget.value)}>
        <option value="">A person or a rule</option>
        {#each triggers as trigger (idOf(trigger))}
          <option value={idOf(trigger)}>{labelIn(trigger)}</option>
        {/each}
      </select>
    {/snippet}
  </Labelled>
{/if}
