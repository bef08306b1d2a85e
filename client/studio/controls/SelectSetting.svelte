<script lang="ts">
  import { textAt } from '#shared/draft/read';
  import { useStudio } from '../studio.svelte';
  import Setting from './Setting.svelte';
  import type { SettingOption, SettingProps } from './setting';

  interface Props extends SettingProps {
    options: readonly SettingOption[];
    /** The option that holds while the draft says nothing. */
    fallback?: string;
    /** Without a fallback, what to call having no value. */
    none?: string;
  }

  let { options, fallback = '', none = 'None', ...setting }: Props = $props();
  const studio = useStudio();
  const value = $derived(textAt(studio.node(setting.node), setting.key) || fallback);
  const offers = (wanted: string): boolean => options.some((it) => it.value === wanted);

  function write(next: string): void {
    studio.draft.set(setting.node, setting.key, next === fallback ? undefined : next);
  }
</script>

<Setting {...setting}>
  {#snippet children(control)}
    <select {...control} bind:value={() => value, write}>
      {#if !fallback && !offers('')}<option value="">{none}</option>{/if}
      {#if value && !offers(value)}<option {value}>{value} (missing)</option>{/if}
      {#each options as option, index (index)}
        <option value={option.value}>{option.label}</option>
      {/each}
    </select>
  {/snippet}
</Setting>
