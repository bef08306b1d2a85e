<script lang="ts">
  import { textAt } from '#shared/draft/read';
  import { useStudio } from '../studio.svelte';
  import Setting from './Setting.svelte';
  import type { SettingProps } from './setting';

  interface Props extends SettingProps {
    placeholder?: string;
    multiline?: boolean;
  }

  let { placeholder, multiline = false, ...setting }: Props = $props();
  const studio = useStudio();
  const value = $derived(textAt(studio.node(setting.node), setting.key));

  function oninput({ currentTarget }: { currentTarget: { value: string } }): void {
    studio.draft.set(setting.node, setting.key, currentTarget.value || undefined);
  }
</script>

<Setting {...setting}>
  {#snippet children(control)}
    {#if multiline}
      <textarea {...control} {placeholder} {value} {oninput}></textarea>
    {:else}
      <input {...control} autocomplete="off" {placeholder} {value} {oninput} />
    {/if}
  {/snippet}
</Setting>
