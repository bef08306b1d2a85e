<!-- @component Values by name, such as fields, headers or parameters: a row for each. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { valueAt } from '#shared/draft/read';
  import type { DocumentType } from '#shared/model/app';
  import { isRecord } from '#shared/model/document';
  import type { Surroundings } from '#shared/publish/checker';
  import Button from '../../ui/Button.svelte';
  import AddSelect from '../controls/AddSelect.svelte';
  import Group from '../controls/Group.svelte';
  import { problemAt, settingId, type SettingOption } from '../controls/setting';
  import ExpressionSetting from '../editors/ExpressionSetting.svelte';
  import { useStudio } from '../studio.svelte';

  interface Props {
    node: string;
    key: readonly string[];
    label: string;
    help?: string;
    mode: 'expression' | 'template';
    around: Surroundings;
    variables?: readonly string[];
    /** Without these, any name will do. */
    options?: readonly SettingOption[];
    /** The type whose fields the names are. */
    target?: DocumentType;
  }

  let { node, key, label, help, options, target, ...editor }: Props = $props();
  const studio = useStudio();
  const record = $derived(valueAt(studio.node(node), key));
  const names = $derived(isRecord(record) ? Object.keys(record) : []);
  const free = $derived(options?.filter(({ value }) => !names.includes(value)));
  let typed = $state('');

  function add(name: string): void {
    if (name && !names.includes(name)) studio.draft.set(node, [...key, name], '');
    typed = '';
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    add(typed.trim());
  }
</script>

<Group
  {label}
  {help}
  setting={settingId(node, key)}
  problem={names.length > 0 ? undefined : problemAt(studio, node, key)}
>
  {#each names as name (name)}
    {const text = $derived(options?.find(({ value }) => value === name)?.label ?? name)}
    <div class="row">
      <ExpressionSetting
        {...editor}
        {node}
        key={[...key, name]}
        label={text}
        expected={target?.fields.get(name)?.kind}
        keepsEmpty
      />
      <Button
        variant="quiet"
        icon={Trash}
        aria-label="Remove {text}"
        onclick={() => studio.draft.set(node, [...key, name], undefined)}
      />
    </div>
  {/each}
  {#if !free}
    <form {onsubmit}>
      <input aria-label="Name to add to {label}" placeholder="Name" bind:value={typed} />
      <Button type="submit" icon={Plus} aria-label="Add to {label}" />
    </form>
  {:else if free.length > 0}
    <AddSelect label="Add to {label}" prompt="Add…" options={free} onadd={add} />
  {:else if names.length === 0}
    <p class="soft">There are none to fill in yet.</p>
  {/if}
</Group>

<style>
  .row,
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: start;
  }
  form {
    gap: var(--space-2);
  }
  .row {
    padding: var(--space-2) 0 var(--space-2) var(--space-2);
    border-radius: var(--radius);
    background: var(--sunken);
  }
  .row > :global(.button) {
    margin-top: var(--space-5);
  }
</style>
