<!-- @component A list of names, kept in the order in which they were ticked. -->
<script lang="ts">
  import { textsAt } from '#shared/draft/read';
  import { useStudio } from '../studio.svelte';
  import Setting from './Setting.svelte';
  import type { SettingOption, SettingProps } from './setting';

  interface Props extends SettingProps {
    options: readonly SettingOption[];
    /** Numbers the ticked ones, where their order matters. */
    ordered?: boolean;
    /** Said when there are no options. */
    empty?: string;
  }

  let { options, ordered, empty = 'There are none to choose yet.', ...setting }: Props = $props();
  const studio = useStudio();
  const chosen = $derived(textsAt(studio.node(setting.node), setting.key));
  const missing = $derived(
    chosen
      .filter((name) => options.every(({ value }) => value !== name))
      .map((value) => ({ value, label: `${value} (missing)` })),
  );
  // In a draft, two options may still have the same name.
  const labels = $derived(new Map([...options, ...missing].map((it) => [it.value, it.label])));

  // An emptied list stays, so that what a colleague adds to it meanwhile is kept.
  function tick(name: string, isOn: boolean): void {
    const others = chosen.filter((it) => it !== name);
    studio.draft.set(setting.node, setting.key, isOn ? [...others, name] : others);
  }
</script>

<Setting {...setting}>
  {#snippet children({ 'aria-invalid': _, ...control })}
    <div {...control} role="group">
      {#each labels as [value, label] (value)}
        {const place = $derived(chosen.indexOf(value) + 1)}
        <label>
          <input type="checkbox" bind:checked={() => place > 0, (isOn) => tick(value, isOn)} />
          {label}
          {#if ordered && place > 0}<b class="small" aria-hidden="true">{place}</b>{/if}
        </label>
      {:else}
        <p class="soft">{empty}</p>
      {/each}
    </div>
  {/snippet}
</Setting>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
  }
  label {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: var(--touch);
    padding: 0 var(--space-3);
    border: var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    cursor: pointer;
  }
  label:has(:checked) {
    border-color: var(--accent);
    background: var(--accent-wash);
  }
  input {
    width: 1.125rem;
    height: 1.125rem;
  }
  b {
    color: var(--accent);
  }
</style>
