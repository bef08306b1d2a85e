<script lang="ts">
  import DatabaseBackup from '@lucide/svelte/icons/database-backup';
  import type { BackupsState, BackupSummary } from '#shared/model/backup';
  import { formatSize } from '../../field/evidence/wording';
  import { nameOf } from '../../field/format';
  import { formatCount, formatMoment } from '../../language/format';
  import { translate } from '../../language/translate.svelte';
  import Fetched, { type Reloadable } from '../../session/Fetched.svelte';
  import { useReplica } from '../../session/live-replica.svelte';
  import { session } from '../../session/session.svelte';
  import { attempt } from '../../ui/attempt';
  import Badge from '../../ui/Badge.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import Facts from '../../ui/Facts.svelte';
  import Row from '../../ui/Row.svelte';

  const READ_EVERY_MS = 3000;
  const LOOKS = {
    running: { label: 'Under way', tone: 'blue' },
    done: { label: 'Verified', tone: 'green' },
    failed: { label: 'Failed', tone: 'red' },
  } as const;

  const live = useReplica();
  let list = $state<Reloadable>();

  async function start(): Promise<void> {
    await session.request('/backups', { method: 'POST' });
    await list?.reload();
  }

  function detailOf({ startedBy, bytes, note }: BackupSummary): string {
    const starter = startedBy === null ? 'On the schedule' : nameOf(live.current, startedBy);
    return [starter, bytes && formatSize(bytes), note && translate(note)]
      .filter(Boolean)
      .join(' · ');
  }
</script>

<Fetched bind:this={list} path="/backups" everyMs={READ_EVERY_MS}>
  {#snippet children({ folder, keep, next, backups }: BackupsState)}
    <section class="card padded stack">
      <div class="cluster spread">
        <h2>Backups</h2>
        <Button
          variant="primary"
          icon={DatabaseBackup}
          disabled={backups.some(({ state }) => state === 'running')}
          onclick={() => attempt(start)}
        >
          Back up now
        </Button>
      </div>
      {#if next === null}
        <Banner tone="amber">
          The server makes no backups by itself. Set DOCKET_BACKUP_SCHEDULE to have it do so.
        </Banner>
      {/if}
      <Facts
        facts={/* text keys */ {
          'Next backup': next && formatMoment(next),
          'Backups kept': formatCount(keep),
          'Folder on the server': folder,
        }}
      />
      <ul class="ruled" aria-label="Backups">
        {#each backups as backup (backup.id)}
          <Row title={formatMoment(backup.startedAt)} detail={detailOf(backup)}>
            <Badge tone={LOOKS[backup.state].tone}>{LOOKS[backup.state].label}</Badge>
          </Row>
        {:else}
          <li class="soft">The server has not made a backup yet.</li>
        {/each}
      </ul>
    </section>
  {/snippet}
</Fetched>
