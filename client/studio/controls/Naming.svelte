<!-- @component A node's label, and the name that follows from it until it is published. -->
<script lang="ts">
  import { labelIn, nameIn, textAt } from '#shared/draft/read';
  import { fieldName, name as anyName } from '#shared/model/name-schemas';
  import { listOf } from '../nodes';
  import { useStudio } from '../studio.svelte';
  import { followsLabel, freeName, rename, takenNames } from './rename';
  import Setting from './Setting.svelte';

  /** `focus` puts the cursor in the label, for a node that has just been added. */
  let { node, focus = false }: { node: string; focus?: boolean } = $props();
  const studio = useStudio();
  const current = $derived(studio.node(node));
  const name = $derived(nameIn(current));
  const isLocked = $derived(studio.isPublished(node));
  let refusal = $state<string>();
  /** The node whose label is being typed, if its name is to follow. */
  let following: string | undefined;

  $effect(() => {
    void [node, name];
    refusal = undefined;
  });

  function relabel(label: string): void {
    if (followsLabel(name, labelIn(current))) following ??= node;
    studio.draft.set(node, 'label', label || undefined);
  }

  function follow(): void {
    const id = following;
    following = undefined;
    const label = id && textAt(studio.draft.node(id), 'label').trim();
    if (id && label) rename(studio, id, freeName(takenNames(studio, id), label));
  }

  function choose(chosen: string): void {
    const schema = listOf(studio.draft, node) === 'fields' ? fieldName : anyName;
    const taken = takenNames(studio, node).map((it) => it.toLowerCase());
    refusal = taken.includes(chosen.toLowerCase())
      ? `The name "${chosen}" is taken`
      : schema.safeParse(chosen).error?.issues[0]?.message;
    if (!refusal) rename(studio, node, chosen);
  }

  function start(input: HTMLInputElement): void {
    if (node && focus) {
      // A dialog that closes at this moment first gives the focus back to its opener.
      queueMicrotask(() => {
        input.focus();
        input.select();
      });
    }
  }
</script>

<Setting {node} key="label" label="Label">
  {#snippet children(control)}
    <!-- A browser also blurs an input as it is removed, when no state may change. -->
    <input
      {...control}
      autocomplete="off"
      placeholder={labelIn(current)}
      value={textAt(current, 'label')}
      oninput={(event) => relabel(event.currentTarget.value)}
      onblur={() => queueMicrotask(follow)}
      onkeydown={(event) => event.key === 'Enter' && follow()}
      {@attach start}
    />
  {/snippet}
</Setting>
<Setting
  {node}
  key="name"
  label="Name"
  problem={refusal}
  help="{isLocked ? 'Fixed since it was published' : 'Fixed once it is published'} · ID {node}"
>
  {#snippet children(control)}
    <input
      {...control}
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      readonly={isLocked}
      value={name}
      onchange={(event) => choose(event.currentTarget.value.trim())}
    />
  {/snippet}
</Setting>

<style>
  input:read-only {
    border-color: var(--rule);
    background: var(--sunken);
  }
</style>
