<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import type { RestoreState } from '#shared/model/backup';
  import { download } from '../../session/download';
  import Fetched, { type Reloadable } from '../../session/Fetched.svelte';
  import { attempt } from '../../ui/attempt';
  import Button from '../../ui/Button.svelte';
  import AfterRestore from './AfterRestore.svelte';
  import BackupList from './BackupList.svelte';

  const READ_EVERY_MS = 3000;

  let restore = $state<Reloadable>();
  let isExporting = $state(false);

  async function exportEverything(): Promise<void> {
    isExporting = true;
    await attempt(() => download('/export', 'docket-export.zip'));
    isExporting = false;
  }
</script>

<Fetched bind:this={restore} path="/restore" everyMs={READ_EVERY_MS}>
  {#snippet children(left: RestoreState)}
    <AfterRestore {left} onchange={() => restore?.reload()} />
  {/snippet}
</Fetched>
<BackupList />

<section class="card padded stack">
  <div class="cluster spread">
    <h2>Export</h2>
    <Button icon={Download} disabled={isExporting} onclick={exportEverything}>
      {isExporting ? 'Exporting…' : 'Export everything'}
    </Button>
  </div>
  <p class="soft">
    A zip for other programs: the app, the users, all documents and their history as CSV and JSON
    lines, and every file. It holds no password or secret, and cannot be restored.
  </p>
</section>
