<script lang="ts">
  import LifeBuoy from '@lucide/svelte/icons/life-buoy';
  import { attempt } from '../field/messages';
  import { useReplica } from '../session/live-replica.svelte';
  import Button from '../ui/Button.svelte';

  const live = useReplica();

  async function save(): Promise<void> {
    const { saveRescue } = await import('./save-rescue');
    await saveRescue(live.untracked);
  }
</script>

<Button icon={LifeBuoy} onclick={() => attempt(save)}>Save rescue file</Button>
