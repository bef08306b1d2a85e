<!-- @component Loads a rescue file, once the admin has seen whose name its work will run under. -->
<script lang="ts">
  import type { FleetDevice } from '#shared/model/device';
  import { nameOf } from '../field/format';
  import { formatCount, formatMoment } from '../language/format';
  import { translate } from '../language/translate.svelte';
  import { useReplica } from '../session/live-replica.svelte';
  import { session } from '../session/session.svelte';
  import Banner from '../ui/Banner.svelte';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Facts from '../ui/Facts.svelte';
  import FileField from '../ui/FileField.svelte';
  import Form from '../ui/Form.svelte';
  import { formatUnsent } from './concerns';
  import { loadRescue, type Loaded } from './load-rescue';
  import type { Rescue } from './rescue-file';

  let { onclose }: { onclose: () => void } = $props();
  const live = useReplica();
  let file = $state<File>();
  let opened = $state.raw<{ rescue: Rescue; device?: FleetDevice }>();
  let loaded = $state.raw<Loaded>();

  async function open(): Promise<void> {
    if (!file) return;
    const { unpackRescue } = await import('./rescue-file');
    const rescue = unpackRescue(new Uint8Array(await file.arrayBuffer()));
    const { devices } = await session.request<{ devices: FleetDevice[] }>('/devices');
    const { username, device } = rescue.work;
    opened = { rescue, device: devices.find((it) => it.id === device && it.username === username) };
  }

  async function load(): Promise<void> {
    if (opened) loaded = await loadRescue(opened.rescue);
  }
</script>

<Dialog title="Load a rescue file" {onclose}>
  {#if loaded}
    <Facts
      facts={/* text keys */ {
        Applied: formatCount(loaded.applied),
        'Put in the inbox': formatCount(loaded.inbox),
        'Already here': formatCount(loaded.known),
      }}
    />
    {#each loaded.refusedFiles as reason, index (index)}
      <Banner tone="red">A file was not taken. {translate(reason)}</Banner>
    {/each}
    {#if loaded.inbox > 0}<Button href="/inbox">Open the inbox</Button>{/if}
    <Button variant="primary" onclick={onclose}>Done</Button>
  {:else if opened}
    {const { work, files } = $derived(opened.rescue)}
    {const author = $derived(nameOf(live.current, work.username))}
    {const counts = $derived({ commands: work.commands.length, drafts: work.drafts.length })}
    <Form submit="Load as {author}" onsubmit={load}>
      <Facts
        facts={/* text keys */ {
          Device: opened.device?.report?.name,
          Saved: formatMoment(work.savedAt),
          Holds: formatUnsent({ ...counts, files: files.size }) || 'Nothing',
        }}
      />
      {#if !opened.device}
        <Banner tone="amber">
          This is not from a listed device of {author}. Load it only if you know that it is theirs.
        </Banner>
      {/if}
      <p>
        Its changes run with the name and rights of {author}, and none runs twice. Drafts go to the
        inbox.
      </p>
    </Form>
  {:else}
    <Form submit="Open" onsubmit={open}>
      <FileField
        label="Rescue file"
        help="Saved on a device’s Account page."
        accept=".zip"
        bind:file
      />
    </Form>
  {/if}
</Dialog>
