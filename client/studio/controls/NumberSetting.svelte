<script lang="ts">
  import { valueAt } from '#shared/draft/read';
  import { useStudio } from '../studio.svelte';
  import Setting from './Setting.svelte';
  import type { SettingProps } from './setting';

  /** `fallback` is what an empty box stands for. */
  let { fallback, ...setting }: SettingProps & { fallback?: number } = $props();
  const studio = useStudio();

  function read(): number | null {
    const value = valueAt(studio.node(setting.node), setting.key);
    return typeof value === 'number' ? value : null;
  }

  function write(value: number | null): void {
    studio.draft.set(setting.node, setting.key, value ?? undefined);
  }
</script>

<Setting {...setting}>
  {#snippet children(control)}
    <input
      {...control}
      type="number"
      step="any"
      placeholder={fallback?.toString()}
      bind:value={read, write}
    />
  {/snippet}
</Setting>
