<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Upload from '@lucide/svelte/icons/upload';
  import type { JsonObject } from '#shared/draft/cells';
  import VersionRow, { type Version } from '../../admin/VersionRow.svelte';
  import Fetched from '../../session/Fetched.svelte';
  import { attempt } from '../../ui/attempt';
  import Button from '../../ui/Button.svelte';
  import Page from '../../ui/Page.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import { useStudio } from '../studio.svelte';
  import Comparison from './Comparison.svelte';
  import { exportAppFile, fetchVersion } from './files';
  import ImportDialog from './ImportDialog.svelte';
  import { loadForReview } from './load';

  const studio = useStudio();
  const navigation = useStudioNavigation();
  let isImporting = $state(false);

  function withVersion(version: number, use: (file: JsonObject) => unknown): void {
    void attempt(() => fetchVersion(version).then(use));
  }
</script>

<Page title="Versions">
  <div class="cluster">
    <Button icon={Download} onclick={() => exportAppFile(studio.file, 'draft')}>
      Export the draft
    </Button>
    <Button icon={Upload} onclick={() => (isImporting = true)}>Import a file</Button>
  </div>
  {#key studio.published.version}
    <Fetched path="/app/versions">
      {#snippet children({ versions }: { versions: Version[] })}
        <ol class="card padded ruled" aria-label="Versions">
          {#each versions as { version, ...rest }, index (version)}
            <VersionRow {version} {...rest} isInUse={index === 0}>
              {#if index > 0}
                <Button onclick={() => withVersion(version, (it) => loadForReview(navigation, it))}>
                  Roll back<span class="visually-hidden">&nbsp;to version {version}</span>
                </Button>
              {/if}
              <Button
                icon={Download}
                aria-label="Export version {version}"
                onclick={() => withVersion(version, (it) => exportAppFile(it, version))}
              />
            </VersionRow>
          {:else}
            <li class="soft">Nothing has been published yet.</li>
          {/each}
        </ol>
        {#if versions.length > 0}
          <section class="card padded stack">
            <h2>Compare</h2>
            <Comparison versions={versions.map(({ version }) => version)} />
          </section>
        {/if}
      {/snippet}
    </Fetched>
  {/key}
</Page>

{#if isImporting}<ImportDialog onclose={() => (isImporting = false)} />{/if}

<style>
  ol {
    position: relative;
    max-height: 24rem;
    padding-block: var(--space-2);
    overflow-y: auto;
  }
</style>
