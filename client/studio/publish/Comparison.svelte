<script lang="ts">
  import type { JsonObject } from '#shared/draft/cells';
  import { changesInApp } from '#shared/publish/changes';
  import { translate } from '../../language/translate.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Labelled from '../../ui/Labelled.svelte';
  import Loading from '../../ui/Loading.svelte';
  import { useStudio } from '../studio.svelte';
  import ChangeList from './ChangeList.svelte';
  import { fetchVersion } from './files';

  /** Stands for the draft among the numbers of the versions. */
  const DRAFT = 0;

  /** Newest first. */
  let { versions }: { versions: readonly number[] } = $props();
  const studio = useStudio();
  let from = $derived(versions[1] ?? versions[0] ?? DRAFT);
  let to = $derived(versions.length > 1 ? Math.max(...versions) : DRAFT);

  const fileOf = (version: number): JsonObject | Promise<JsonObject> =>
    version === DRAFT ? studio.file : fetchVersion(version);

  const older = $derived(fileOf(from));
  const newer = $derived(fileOf(to));
</script>

{#snippet options()}
  <option value={DRAFT}>The draft</option>
  {#each versions as version (version)}<option value={version}>Version {version}</option>{/each}
{/snippet}

<div>
  <Labelled label="From">
    {#snippet children(control)}
      <select {...control} bind:value={from}>
        {@render options()}
      </select>
    {/snippet}
  </Labelled>
  <Labelled label="To">
    {#snippet children(control)}
      <select {...control} bind:value={to}>
        {@render options()}
      </select>
    {/snippet}
  </Labelled>
</div>
{#await Promise.all([older, newer])}
  <Loading />
{:then files}
  {const changes = $derived(changesInApp(...files))}
  {#if changes.length > 0}<ChangeList {changes} />{:else}<p class="soft">They are the same.</p>{/if}
{:catch error}
  <Banner tone="red">{translate(error.message)}</Banner>
{/await}

<style>
  div {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 14rem));
    gap: var(--space-4);
  }
</style>
