<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Upload from '@lucide/svelte/icons/upload';
  import type { JsonObject } from '#shared/draft/cells';
  import { formatMoment, nameOf } from '../../field/format';
  import Fetched from '../../session/Fetched.svelte';
  import { useReplica } from '../../session/live-replica.svelte';
  import Badge from '../../ui/Badge.svelte';
  import Button from '../../ui/Button.svelte';
  import { notices } from '../../ui/notices.svelte';
  import Page from '../../ui/Page.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import { useStudio } from '../studio.svelte';
  import Comparison from './Comparison.svelte';
  import { exportAppFile, fetchVersion } from './files';
  import ImportDialog from './ImportDialog.svelte';
  import { loadForReview } from './load';

  interface Version {
    readonly version: number;
    readonly publishedBy: string;
    readonly publishedAt: string;
  }

  const studio = useStudio();
  const navigation = useStudioNavigation();
  const live = useReplica();
  let isImporting = $state(false);

  function withVersion(version: number, use: (file: JsonObject) => unknown): void {
    fetchVersion(version).then(use, (error: Error) => notices.tell('error', error.message));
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
          {#each versions as { version, publishedBy, publishedAt }, index (version)}
            <li class="cluster">
              <div>
                <strong>Version {version}</strong>
                {#if index === 0}<Badge tone="green">In use</Badge>{/if}
                <p class="small soft">
                  {nameOf(live.paced, publishedBy)} · {formatMoment(publishedAt)}
                </p>
              </div>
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
            </li>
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
  li {
    padding-block: var(--space-2);
  }
  li div {
    flex: 1;
  }
</style>
