<script lang="ts">
  import { isDerived, type Field } from '#shared/fields/field';
  import type { DocumentType } from '#shared/model/app';
  import { fieldsNamed, titleFields } from '#shared/model/titles';
  import type { Editor } from './editor.svelte';
  import FieldControl from './FieldControl.svelte';
  import Lines from './Lines.svelte';

  let { type, editor }: { type: DocumentType; editor: Editor } = $props();

  const sections = $derived.by(() => {
    const placed = type.sections.flatMap((section) => section.fields);
    // A running number in the title would only say the heading again.
    const inHeading = titleFields(type).filter(isDerived);
    const loose = [...type.fields.values()].filter(
      (field) => !placed.includes(field.name) && !inHeading.includes(field),
    );
    const named = type.sections.map((it) => ({ ...it, fields: fieldsNamed(type, it.fields) }));
    return [{ name: '', label: '', fields: loose }, ...named];
  });

  const typedInto = $derived(Object.keys(editor.draft?.fields ?? {}));
  const removed = $derived(typedInto.filter((name) => !type.fields.has(name)));

  function widthOf(field: Field): 'whole' | 'half' | 'quarter' {
    if (['lines', 'longText', 'photo', 'file'].includes(field.type)) return 'whole';
    if (field.kind === 'object') return 'half';
    return editor.isEditable(field) ? 'half' : 'quarter';
  }
</script>

{#if removed.length > 0}
  {#await import('./RemovedValues.svelte') then { default: RemovedValues }}
    <RemovedValues {type} {editor} names={removed} />
  {/await}
{/if}

{#each sections as section (section.name)}
  {const fields = $derived(section.fields.filter((field) => editor.isShown(field)))}
  {#if fields.length > 0}
    <section class="card padded stack">
      {#if section.label}<h2>{section.label}</h2>{/if}
      <div class="fields">
        {#each fields as field (field.name)}
          <div class={widthOf(field)}>
            {#if field.columns}
              <Lines {editor} {field} />
            {:else}
              <FieldControl
                {editor}
                {field}
                value={editor.valueOf(field)}
                onchange={(value) => editor.set(field, value)}
              />
            {/if}
          </div>
        {/each}
      </div>
    </section>
  {/if}
{/each}

<style>
  section {
    container-type: inline-size;
    gap: var(--space-3);
  }
  .fields {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--space-4) var(--space-5);
  }
  @container (min-width: 32rem) {
    .fields {
      grid-template-columns: repeat(4, minmax(0, 1fr));
    }
  }
  .half {
    grid-column: span 2;
  }
  .whole {
    grid-column: 1 / -1;
  }
</style>
