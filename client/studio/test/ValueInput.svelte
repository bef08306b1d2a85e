<!-- @component One field's value, in the input that a form would show for it. -->
<script lang="ts">
  import type { Field } from '#shared/fields/field';
  import { holdsFiles } from '#shared/files/held';
  import type { Json } from '#shared/model/document';
  import { inputFor } from '../../field/inputs/registry';
  import { useReplica } from '../../session/live-replica.svelte';
  import Labelled from '../../ui/Labelled.svelte';

  interface Props {
    field: Field;
    value: Json;
    onchange: (value: Json) => void;
  }

  let { field, value, onchange }: Props = $props();
  const live = useReplica();
  const Input = $derived(inputFor(field));
  const hasNoTargets = $derived(
    field.type === 'reference' && !live.current.app.types.has(field.to),
  );
</script>

<Labelled label={field.label} help={field.help}>
  {#snippet children(control)}
    {#if hasNoTargets}
      <input {...control} disabled placeholder="None until its type is published" />
    {:else if holdsFiles(field)}
      <input {...control} disabled placeholder="To test with files, pick a stored document" />
    {:else}
      <Input {field} {value} {control} {onchange} />
    {/if}
  {/snippet}
</Labelled>
