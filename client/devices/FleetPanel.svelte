<script lang="ts">
  import Inbox from '@lucide/svelte/icons/inbox';
  import LifeBuoy from '@lucide/svelte/icons/life-buoy';
  import QrCode from '@lucide/svelte/icons/qr-code';
  import type { FleetDevice } from '#shared/model/device';
  import { nameOf } from '../field/format';
  import { formatCount } from '../language/format';
  import { plural } from '../language/language';
  import Fetched, { type Reloadable } from '../session/Fetched.svelte';
  import { useReplica } from '../session/live-replica.svelte';
  import Button from '../ui/Button.svelte';
  import { matching } from '../ui/matching';
  import SearchField from '../ui/SearchField.svelte';
  import { assess } from './concerns';
  import DeviceRow from './DeviceRow.svelte';
  import EnrolDialog from './EnrolDialog.svelte';
  import { appVersion } from './facts';
  import RescueDialog from './RescueDialog.svelte';

  const READ_EVERY_MS = 10_000;
  const MAX_SHOWN = 100;

  const live = useReplica();
  let list = $state<Reloadable>();
  let query = $state('');
  let dialog = $state<'enrol' | 'rescue'>();

  const textOf = ({ username, report }: FleetDevice): string =>
    [nameOf(live.current, username), username, report?.name].join();
  const reload = (): void => void list?.reload();

  function close(): void {
    dialog = undefined;
    reload();
  }
</script>

<div class="cluster">
  <SearchField label="Search" bind:value={query} />
  <Button icon={LifeBuoy} onclick={() => (dialog = 'rescue')}>Load rescue file</Button>
  <Button variant="primary" icon={QrCode} onclick={() => (dialog = 'enrol')}>Enrol device</Button>
</div>

<Fetched bind:this={list} path="/devices" everyMs={READ_EVERY_MS}>
  {#snippet children({ devices, now }: { devices: FleetDevice[]; now: string })}
    {const all = $derived(assess(devices, { now, version: appVersion() }))}
    {const troubled = $derived(all.filter(({ concerns }) => concerns.length > 0).length)}
    {const attention = $derived(plural(troubled, '# needs attention.', '# need attention.'))}
    {const found = $derived(matching(all, query, textOf))}
    <div class="cluster spread">
      <p class="soft">
        {plural(all.length, '# device', '# devices')} · {attention} Each is as it was at its last contact.
      </p>
      <Button variant="quiet" icon={Inbox} href="/inbox">Everyone’s refusals and clashes</Button>
    </div>
    <ul class="card ruled" aria-label="Devices">
      {#each found.slice(0, MAX_SHOWN) as device (`${device.username} ${device.id}`)}
        <DeviceRow {device} {now} onchange={reload} />
      {:else}
        <li class="padded soft">No device matches.</li>
      {/each}
    </ul>
    {#if found.length > MAX_SHOWN}
      <p class="soft">Search to find the other {formatCount(found.length - MAX_SHOWN)}.</p>
    {/if}
  {/snippet}
</Fetched>

{#if dialog === 'enrol'}<EnrolDialog onclose={close} />{/if}
{#if dialog === 'rescue'}<RescueDialog onclose={close} />{/if}
