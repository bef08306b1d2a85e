<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { tick } from 'svelte';
  import { v7 as uuid } from 'uuid';
  import type { Field } from '#shared/fields/field';
  import { linesById } from '#shared/model/change';
  import { linesOf, type Json, type Line } from '#shared/model/document';
  import Button from '../../ui/Button.svelte';
  import Labelled from '../../ui/Labelled.svelte';
  import { notices } from '../../ui/notices.svelte';
  import type { Editor } from './editor.svelte';
  import LineCells from './LineCells.svelte';

  let { editor, field }: { editor: Editor; field: Field } = $props();
  let list = $state<HTMLElement>();
  const lines = $derived(linesOf(editor.valueOf(field)));
  const worked = $derived(linesById(linesOf(editor.preview?.document.fields[field.name])));
  const columns = $derived([...(field.columns?.values() ?? [])]);
  const mayArrange = $derived(editor.isEditable(field));

  function store(next: readonly Line[]): void {
    void editor.set(field, next.length > 0 ? [...next] : null);
  }

  function change({ _id }: Line, { name }: Field, value: Json): void {
    store(lines.map((line) => (line._id === _id ? { ...line, [name]: value } : line)));
  }

  async function add(): Promise<void> {
    store([...lines, { _id: uuid() }]);
    await tick();
    list?.lastElementChild?.querySelector<HTMLElement>('input, select, textarea')?.focus();
  }

  function moveUp(line: Line, index: number): void {
    store(lines.toSpliced(index, 1).toSpliced(index - 1, 0, line));
  }

  async function remove({ _id, ...values }: Line, index: number): Promise<void> {
    const isBlank = Object.values(values).every((value) => value === null);
    const question = {
      title: `Remove line ${index + 1}?`,
      message: 'What is filled in on it goes too.',
      yes: 'Remove',
      danger: true,
    };
    if (isBlank || (await notices.confirm(question))) store(lines.filter((it) => it._id !== _id));
  }
</script>

<Labelled
  label={field.label}
  help={field.help}
  required={editor.isRequired(field)}
  problem={editor.problemAt(field, null)}
>
  {#snippet children(control)}
    <div class="lines" role="group" aria-labelledby={control['aria-labelledby']}>
      <ol bind:this={list}>
        {#each lines as line, index (line._id)}
          <li>
            <b aria-hidden="true">{index + 1}</b>
            <LineCells {editor} {columns} {line} worked={worked.get(line._id)} onchange={change} />
            {#if mayArrange}
              <div class="tools">
                <Button
                  variant="quiet"
                  icon={ArrowUp}
                  aria-label="Move line {index + 1} up"
                  disabled={index === 0}
                  onclick={() => moveUp(line, index)}
                />
                <Button
                  variant="quiet"
                  icon={Trash}
                  aria-label="Remove line {index + 1}"
                  onclick={() => remove(line, index)}
                />
              </div>
            {/if}
          </li>
        {/each}
      </ol>
      {#if mayArrange}
        <Button icon={Plus} onclick={add}>Add line</Button>
      {:else if lines.length === 0}
        <p class="soft">None</p>
      {/if}
    </div>
  {/snippet}
</Labelled>

<style>
  li {
    display: grid;
    grid-template: 'number cells tools' / auto minmax(0, 1fr) auto;
    column-gap: var(--space-3);
    margin-bottom: var(--space-2);
    padding: var(--space-3);
    border-radius: var(--radius);
    background: var(--paper);
    contain-intrinsic-height: auto 4.5rem;
  }
  /* Lines out of sight cost no layout. It would also clip a picker's list, so not while in use. */
  li:not(:focus-within) {
    content-visibility: auto;
  }
  b {
    grid-area: number;
    align-self: center;
    min-width: 1.25rem;
    color: var(--ink-soft);
    text-align: center;
  }
  .tools {
    display: flex;
    grid-area: tools;
    align-self: end;
    color: var(--ink-soft);
  }
  @container (max-width: 32rem) {
    li {
      grid-template: 'number tools' 'cells cells' / minmax(0, 1fr) auto;
    }
    b {
      justify-self: start;
    }
  }
</style>
