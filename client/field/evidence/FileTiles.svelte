<!-- @component Files side by side. A tap opens one. -->
<script lang="ts">
  import { keyOfFile, type FileValue } from '#shared/files/file';
  import FileTile from './FileTile.svelte';
  import type { Intake } from './intake.svelte';

  /** With `intake` they can be removed and drawn on. */
  let { files, intake }: { files: readonly FileValue[]; intake?: Intake } = $props();
  const distinct = $derived([...new Map(files.map((file) => [keyOfFile(file), file])).values()]);
  let opened = $state<number>();
  const shown = $derived(opened === undefined ? undefined : distinct[opened]);
</script>

<ul>
  {#each distinct as file, index (keyOfFile(file))}
    <li><FileTile {file} onopen={() => (opened = index)} /></li>
  {/each}
</ul>

{#if shown && opened !== undefined}
  {#await import('./Viewer.svelte') then { default: Viewer }}
    <Viewer
      file={shown}
      count={distinct.length}
      {intake}
      bind:index={opened}
      onclose={() => (opened = undefined)}
    />
  {/await}
{/if}

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
    margin-block: var(--space-1);
  }
</style>
