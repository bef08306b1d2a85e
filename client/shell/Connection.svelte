<script lang="ts">
  import CloudCheck from '@lucide/svelte/icons/cloud-check';
  import CloudOff from '@lucide/svelte/icons/cloud-off';
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import { useReplica } from '../session/live-replica.svelte';

  const LOOKS = {
    online: { label: 'Online', icon: CloudCheck },
    connecting: { label: 'Connecting', icon: RefreshCw },
    syncing: { label: 'Syncing', icon: RefreshCw },
    offline: { label: 'Offline', icon: CloudOff },
    signedOut: { label: 'Not syncing', icon: CloudOff },
    failing: { label: 'Not syncing', icon: CloudOff },
    outdated: { label: 'Not syncing', icon: CloudOff },
    ahead: { label: 'Not syncing', icon: CloudOff },
  };

  const live = useReplica();
  const look = $derived(LOOKS[live.current.connection]);
  const waiting = $derived.by(() => {
    const { outbox, owed } = live.current;
    const files = [...owed.values()].flatMap((it) => Object.keys(it.files));
    return outbox.length + files.length;
  });
</script>

<p class={['small', { apart: look.icon === CloudOff }]} role="status" aria-label="Connection">
  <look.icon size={20} />
  {look.label}{waiting > 0 ? ` · ${waiting} to send` : ''}
</p>

<style>
  p {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-3);
    color: var(--on-frame-soft);
    font-weight: 600;
  }
  .apart {
    color: var(--marker);
  }
</style>
