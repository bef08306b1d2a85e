<script lang="ts">
  import { emailParts } from '#shared/model/messages';
  import { PLACES } from '#shared/publish/check-rules';
  import Labelled from '../../ui/Labelled.svelte';
  import { controlsOf } from '../rules/controls';
  import SchemaForm from '../rules/SchemaForm.svelte';
  import { useStudio } from '../studio.svelte';
  import Sheet from './Sheet.svelte';

  const CONTROLS = controlsOf(emailParts);
  const roots = new Set([
    ...Object.values(PLACES).flatMap((it) => it.roots),
    ...(['V', 'ITEM', 'SECRET'] as const),
  ]);

  let { node }: { node: string } = $props();
  const studio = useStudio();
  const types = $derived(studio.review.app.types);
  let chosen = $state<string>();
  const name = $derived(chosen ?? [...types.keys()][0] ?? '');
</script>

<Sheet {node} noun="Email template">
  {#if types.size > 1}
    <Labelled
      label="Offer the fields of"
      help="Publishing checks the template wherever a rule sends it."
    >
      {#snippet children(control)}
        <select {...control} bind:value={() => name, (it) => (chosen = it)}>
          {#each types.values() as type (type.name)}
            <option value={type.name}>
              {type.label}
            </option>
          {/each}
        </select>
      {/snippet}
    </Labelled>
  {/if}
  <SchemaForm {node} controls={CONTROLS} around={{ type: types.get(name), roots }} />
</Sheet>
