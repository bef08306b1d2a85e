<!-- @component Says where the latest work on a document is. -->
<script lang="ts">
  import CheckCheck from '@lucide/svelte/icons/check-check';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CloudUpload from '@lucide/svelte/icons/cloud-upload';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Hourglass from '@lucide/svelte/icons/hourglass';
  import Tablet from '@lucide/svelte/icons/tablet';
  import { useReplica } from '../session/live-replica.svelte';

  const LOOKS = {
    unstored: { label: 'Not stored yet', tone: 'grey', icon: Ellipsis },
    device: { label: 'On this device', tone: 'amber', icon: Tablet },
    sending: { label: 'Sending', tone: 'blue', icon: CloudUpload },
    received: { label: 'Received', tone: 'grey', icon: CheckCheck },
    attention: { label: 'Needs attention', tone: 'red', icon: CircleAlert },
  };

  let { id }: { id: string } = $props();
  const live = useReplica();
  const look = $derived(LOOKS[live.current.syncState(id)]);
</script>

<span class="small" data-tone={look.tone}><look.icon size={16} />{look.label}</span>
{#if live.current.isUndecided(id)}
  <span class="small" data-tone="blue"><Hourglass size={16} />Waiting for the server</span>
{/if}

<style>
  span {
    display: flex;
    align-items: center;
    gap: 0.35rem;
    color: var(--tone);
    font-weight: 700;
    white-space: nowrap;
  }
  span[data-tone='grey'] {
    color: var(--ink-soft);
    font-weight: 400;
  }
</style>
