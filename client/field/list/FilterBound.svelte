<!-- @component One end of a filter's range, or its one value. -->
<script lang="ts">
  import { UNFINISHED } from '#shared/fields/date';
  import type { Field } from '#shared/fields/field';
  import { decimalKey } from '#shared/filters/keys';
  import type { Json } from '#shared/model/document';
  import Labelled from '../../ui/Labelled.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import { inputFor } from '../inputs/registry';

  interface Props {
    field: Field;
    label: string;
    value: Json;
    onchange: (value: Json) => void;
  }

  const YES_NO = [
    { name: 'true', label: 'Yes' },
    { name: 'false', label: 'No' },
  ];

  let { field, label, value, onchange }: Props = $props();
  const Input = $derived(inputFor(field));
  /** What cannot be read stays here, and narrows nothing. */
  let unread = $state<Json>();

  function change(next: Json): void {
    const isNumber = field.type === 'integer' || field.type === 'decimal';
    const isUnread = isNumber ? next !== null && !decimalKey(String(next)) : next === UNFINISHED;
    unread = isUnread ? next : undefined;
    onchange(isUnread ? null : next);
  }
</script>

<Labelled {label} problem={unread ? 'This cannot be read, and is left out.' : undefined}>
  {#snippet children(control)}
    {#if field.type === 'boolean'}
      <Segmented
        {control}
        options={YES_NO}
        value={String(value)}
        onchange={(name) => onchange(name && name === 'true')}
      />
    {:else}
      <Input {field} {control} value={unread ?? value} onchange={change} />
    {/if}
  {/snippet}
</Labelled>
