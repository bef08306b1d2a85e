<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { translate } from '../language/translate.svelte';
  import Fetched, { type Reloadable } from '../session/Fetched.svelte';
  import { useReplica } from '../session/live-replica.svelte';
  import { session } from '../session/session.svelte';
  import { exportAppFile, fetchVersion } from '../studio/publish/files';
  import { attempt } from '../ui/attempt';
  import Button from '../ui/Button.svelte';
  import FileField from '../ui/FileField.svelte';
  import Form from '../ui/Form.svelte';
  import { notices } from '../ui/notices.svelte';
  import SampleChoice from './SampleChoice.svelte';
  import VersionRow, { type Version } from './VersionRow.svelte';

  const live = useReplica();
  let list = $state<Reloadable>();
  let file = $state.raw<File>();
  let sample = $state<string | null>(null);

  async function published(
    answer: Promise<{ version: number; warnings?: string[] }>,
  ): Promise<void> {
    const { version, warnings = [] } = await answer;
    notices.tell('success', `Version ${version} is published.`);
    for (const warning of warnings) notices.tell('warning', translate(warning));
    await list?.reload();
  }

  const upload = (): Promise<void> =>
    published(session.request('/app', { method: 'PUT', body: file }));
  const install = (): Promise<void> =>
    published(session.request(`/samples/${sample}`, { method: 'POST' }));

  async function download(version: number): Promise<void> {
    exportAppFile(await fetchVersion(version), version);
  }
</script>

{#if live.current.isFilled && live.current.app.types.size === 0}
  <section class="card padded stack">
    <h2>Try a sample</h2>
    <Form submit="Install sample" onsubmit={install}><SampleChoice bind:value={sample} /></Form>
  </section>
{/if}

<section class="card padded stack">
  <h2>Publish a new version</h2>
  <Form submit="Publish" onsubmit={upload}>
    <FileField
      label="App file"
      help="It is checked first. Devices get it as soon as they are online."
      accept=".json,application/json"
      bind:file
    />
  </Form>
</section>

<section class="card padded stack">
  <h2>Versions</h2>
  <Fetched bind:this={list} path="/app/versions">
    {#snippet children({ versions }: { versions: Version[] })}
      <ol class="ruled">
        {#each versions as { version, ...rest }, index (version)}
          <VersionRow {version} {...rest} isInUse={index === 0}>
            <Button
              icon={Download}
              aria-label="Download version {version}"
              onclick={() => attempt(() => download(version))}
            />
          </VersionRow>
        {:else}
          <li class="soft">Nothing has been published yet.</li>
        {/each}
      </ol>
    {/snippet}
  </Fetched>
</section>
