<script lang="ts">
  import { LONGEST_DEVICE_NAME } from '#shared/model/device';
  import { useReplica } from '../session/live-replica.svelte';
  import Facts from '../ui/Facts.svelte';
  import TextField from '../ui/TextField.svelte';
  import { formatUnsent } from './concerns';
  import { appVersion, deviceName, nameDevice } from './facts';
  import { unsentOn } from './farewells';
  import RescueButton from './RescueButton.svelte';

  const live = useReplica();
  const unsent = $derived(formatUnsent(unsentOn(live.current)));
</script>

<section class="card padded stack">
  <h2>This device</h2>
  <TextField
    label="Device name"
    help="What admins see it as."
    autocomplete="off"
    maxlength={LONGEST_DEVICE_NAME}
    value={deviceName()}
    onchange={(event) => nameDevice(event.currentTarget.value)}
  />
  <Facts facts={/* text keys */ { 'Unsent work': unsent || 'None', Version: appVersion() }} />
  {#if unsent}
    <p class="soft">
      If this device cannot send your work, save it as a file and give that to an admin. The work
      stays here too, and nothing is applied twice.
    </p>
    <div class="cluster"><RescueButton /></div>
  {/if}
</section>
