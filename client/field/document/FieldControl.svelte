<!-- @component One value in a form: an input if the user may change it, and otherwise text. -->
<script lang="ts">
  import type { Field } from '#shared/fields/field';
  import { holdsFiles } from '#shared/files/held';
  import type { Json } from '#shared/model/document';
  import { documentPath } from '../../session/navigation';
  import Labelled from '../../ui/Labelled.svelte';
  import { formatValue } from '../format';
  import { inputFor } from '../inputs/registry';
  import type { Editor } from './editor.svelte';

  interface Props {
    editor: Editor;
    field: Field;
    line?: string;
    value: Json;
    onchange: (value: Json) => void;
  }

  let { editor, field, line, value, onchange }: Props = $props();
  const { live } = $derived(editor);
  const isEditable = $derived(editor.isEditable(field));
  const hasFiles = $derived(holdsFiles(field));
  const Input = $derived(inputFor(field));
  const target = $derived(field.type === 'reference' && value ? String(value) : undefined);
  const isHeld = $derived(!!target && live.current.document(target) !== undefined);
  const isOnline = $derived(!!target && live.current.connection === 'online');
  const isPointer = $derived(field.type === 'reference' || field.type === 'user');
  const text = $derived(formatValue(isPointer ? live.current : live.untracked, field, value));

  $effect(() => {
    const replica = live.untracked;
    if (field.type !== 'reference' || !target || isHeld || !isOnline) return;
    if (replica.holdsAll(field.to)) return;
    // If it cannot be had, the field goes on saying so.
    import('../server-documents')
      .then(({ fetchDocument }) => fetchDocument(field.to, target))
      .then((document) => replica.borrow(document))
      .catch(() => undefined);
  });
</script>

<Labelled
  label={field.label}
  help={isEditable ? field.help : undefined}
  required={isEditable && editor.isRequired(field, line)}
  problem={editor.problemAt(field, value, line)}
>
  {#snippet children(control)}
    {#if hasFiles}
      {#await import('../evidence/FilesField.svelte') then { default: FilesField }}
        <FilesField {editor} {field} {line} {value} {control} />
      {/await}
    {:else if isEditable}
      <Input {field} {value} {control} {onchange} />
    {:else}
      <output id={control.id} class={{ soft: value === null }} aria-live="off">
        {#if field.type === 'reference' && target && isHeld}
          <a href={documentPath(field.to, target)}>{text}</a>
        {:else}
          {text || '–'}
        {/if}
      </output>
    {/if}
  {/snippet}
</Labelled>

<style>
  output {
    display: block;
    font-weight: 500;
    white-space: pre-wrap;
  }
  a {
    display: inline-block;
    margin-block: calc(-1 * var(--space-3));
    padding-block: var(--space-3);
    text-underline-offset: 0.2em;
  }
</style>
