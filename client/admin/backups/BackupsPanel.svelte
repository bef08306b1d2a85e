<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import type { RestoreState } from '#shared/model/backup';
  import { attempt } from '../../field/messages';
  import { download } from '../../session/download';
  import Button from '../../ui/Button.svelte';
  import AfterRestore from './AfterRestore.svelte';
  import BackupList from './BackupList.svelte';
  import Polled from './Polled.svelte';

  let restore = $state<{ reload(): Promise<void> }>();
  let isExporting = $state(false);

  async function exportEverything(): Promise<void> {
    isExporting = true;
    await attempt(() => download('/export', 'docket-export.zip'));
    isExporting = false;
  }
</script>

<Polled bind:this={restore} path="/restore">
  {#snippet children(left: RestoreState)}
    <AfterRestore {left} onchange={() => restore?.reload()} />
  {/snippet}
</Polled>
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
