<script lang="ts">
  import { formatSize } from '../field/evidence/wording';
  import { nameOf } from '../field/format';
  import { formatDuration } from '../language/format';
  import { useReplica } from '../session/live-replica.svelte';
  import { session } from '../session/session.svelte';
  import { attempt } from '../ui/attempt';
  import Badge from '../ui/Badge.svelte';
  import Button from '../ui/Button.svelte';
  import Facts from '../ui/Facts.svelte';
  import { notices } from '../ui/notices.svelte';
  import { formatClock, formatUnsent, type Assessed } from './concerns';
  import { MEGABYTE } from './facts';

  let { device, now, onchange }: { device: Assessed; now: string; onchange: () => void } = $props();
  const live = useReplica();
  const { report } = $derived(device);
  const name = $derived(report?.name ?? 'Device');
  const user = $derived(nameOf(live.current, device.username));
  const path = $derived(`/devices/${encodeURIComponent(device.username)}/${device.id}`);
  const silence = $derived(Math.max(60_000, Date.parse(now) - Date.parse(device.seenAt)));
  const facts = $derived(
    /* text keys */ {
      'Last contact': device.isConnected ? 'Connected now' : `${formatDuration(silence)} ago`,
      'Unsent work': report && (formatUnsent(report) || 'None'),
      'Free space': report?.free === undefined ? 'Unknown' : formatSize(report.free * MEGABYTE),
      Storage: report && (report.persistent ? 'Persistent' : 'Not persistent'),
      Version: report?.version,
      Clock: formatClock(device.clockError),
    },
  );

  async function revoke(): Promise<void> {
    const message = `It stops syncing at once, until ${user} signs in on it again. What it holds stays on it, and its unsent work can still be saved as a rescue file.`;
    const question = { title: `Revoke ${name}?`, message, yes: 'Revoke', danger: true };
    if (!(await notices.confirm(question))) return;
    await session.request(`${path}/revoke`, { method: 'POST' });
    onchange();
  }

  async function remove(): Promise<void> {
    const message = 'It leaves this list, and comes back if it signs in again.';
    if (!(await notices.confirm({ title: `Remove ${name}?`, message, yes: 'Remove' }))) return;
    await session.request(path, { method: 'DELETE' });
    onchange();
  }
</script>

<li class="padded stack">
  <div class="cluster">
    <div class="cluster name">
      <p><strong>{user}</strong> <span class="soft">· {name}</span></p>
      {#if device.id === live.current.device.mirror.progress.device}
        <Badge tone="blue">This one</Badge>
      {/if}
      {#if !device.isSignedIn}<Badge>Signed out</Badge>{/if}
      {#each device.concerns as { label, isUrgent } (label)}
        <Badge tone={isUrgent ? 'red' : 'amber'}>{label}</Badge>
      {/each}
    </div>
    {#if device.isSignedIn}
      <Button aria-label="Revoke {name} of {user}" onclick={() => attempt(revoke)}>Revoke</Button>
    {:else}
      <Button aria-label="Remove {name} of {user}" onclick={() => attempt(remove)}>Remove</Button>
    {/if}
  </div>
  <Facts {facts} />
</li>

<style>
  li {
    --columns: 2;
    gap: var(--space-2);
  }
  /* In columns, so that the eye can run down a long list. */
  li :global(dl) {
    display: grid;
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
    gap: var(--space-2) var(--space-3);
  }
  .name {
    flex: 1 1 12rem;
    gap: var(--space-2);
    min-width: 0;
  }
  @media (min-width: 40rem) {
    li {
      --columns: 3;
    }
  }
</style>
