<!-- @component It comes whole with the Account page, as it may be needed when nothing more can load. -->
<script lang="ts">
  import LifeBuoy from '@lucide/svelte/icons/life-buoy';
  import { useReplica } from '../session/live-replica.svelte';
  import { attempt } from '../ui/attempt';
  import Button from '../ui/Button.svelte';
  import { saveRescue } from './save-rescue';

  const live = useReplica();
</script>

<Button icon={LifeBuoy} onclick={() => attempt(() => saveRescue(live.untracked))}>
  Save rescue file
</Button>
