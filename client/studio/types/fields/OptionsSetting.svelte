<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { SvelteMap } from 'svelte/reactivity';
  import { labelIn, listAt, nameIn, objectAt } from '#shared/draft/read';
  import type { Json } from '#shared/model/document';
  import Button from '../../../ui/Button.svelte';
  import AddText from '../../controls/AddText.svelte';
  import Grip from '../../controls/Grip.svelte';
  import Setting from '../../controls/Setting.svelte';
  import { useStudio } from '../../studio.svelte';

  let { node }: { node: string } = $props();
  const studio = useStudio();
  const options = $derived(listAt(studio.node(node), 'options'));

  const valueOf = (option: Json): string => (typeof option === 'string' ? option : nameIn(option));
  const textOf = (option: Json): string => (typeof option === 'string' ? option : labelIn(option));
  const store = (next: Json[]): void => studio.draft.set(node, 'options', next);
  const has = (text: string): boolean => options.some((it) => valueOf(it) === text);

  /** By value, the one that a reworded option had first. Its row stays, and so keeps the focus. */
  const origins = new SvelteMap<string, string>();

  /** Two admins who reword one option leave two with its value, until one is removed. */
  const rows = $derived.by(() => {
    const keys = options.map((it) => origins.get(valueOf(it)) ?? valueOf(it));
    return options.map((option, index) => {
      const twins = keys.slice(0, index).filter((key) => key === keys[index]);
      return { option, key: `${twins.length} ${keys[index]}` };
    });
  });

  /** Documents hold a published option's value, so only its label changes. */
  function reword(option: Json, label: string): void {
    const published = objectAt(studio.published.file, studio.draft.addressOf(node));
    const name = valueOf(option);
    const isHeld = listAt(published, 'options').some((it) => valueOf(it) === name);
    const keepsValue = label !== name && (isHeld || has(label) || typeof option !== 'string');
    if (!keepsValue) origins.set(label, origins.get(name) ?? name);
    store(options.with(options.indexOf(option), keepsValue ? { name, label } : label));
  }

  function move(option: Json, index: number): void {
    store(options.filter((it) => it !== option).toSpliced(index, 0, option));
  }
</script>

<Setting {node} key="options" label="Options">
  {#snippet children(control)}
    <div role="group" aria-labelledby={control['aria-labelledby']}>
      {#each rows as { option, key }, index (key)}
        <div class="row" data-sort="options">
          <Grip label={textOf(option)} among="options" onmove={(to) => move(option, to)} />
          <input
            aria-label="Option {index + 1}"
            value={textOf(option)}
            onchange={(event) =>
              reword(option, event.currentTarget.value.trim() || valueOf(option))}
          />
          <Button
            variant="quiet"
            icon={X}
            aria-label="Remove {textOf(option)}"
            onclick={() => store(options.filter((it) => it !== option))}
          />
        </div>
      {/each}
      <AddText what="option" onadd={(text) => has(text) || store([...options, text])} />
    </div>
  {/snippet}
</Setting>

<style>
  .row {
    display: flex;
    margin-bottom: var(--space-1);
  }
</style>
