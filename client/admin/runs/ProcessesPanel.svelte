<script lang="ts">
  import Workflow from '@lucide/svelte/icons/workflow';
  import { labelOf } from '#shared/model/names';
  import type { QueueState } from '#shared/model/run';
  import Fetched, { type Reloadable } from '../../session/Fetched.svelte';
  import { adminPath } from '../../session/navigation';
  import Badge from '../../ui/Badge.svelte';
  import Button from '../../ui/Button.svelte';
  import Empty from '../../ui/Empty.svelte';
  import Row from '../../ui/Row.svelte';
  import type { AppFile, ProcessFile } from './app-file';
  import { setHeld } from './control';
  import RunNowDialog from './RunNowDialog.svelte';

  let queue = $state<Reloadable>();
  let starting = $state.raw<ProcessFile>();

  async function hold(isHeld: boolean, name: string): Promise<void> {
    await setHeld(isHeld, name);
    await queue?.reload();
  }
</script>

{#snippet list(processes: readonly ProcessFile[], { heldProcesses }: QueueState)}
  {const removed = $derived(
    heldProcesses.filter((held) => processes.every(({ name }) => name !== held)),
  )}
  {#if processes.length + removed.length === 0}
    <div class="card">
      <Empty icon={Workflow} title="No processes" text="Those of the published app show up here." />
    </div>
  {:else}
    <ul class="card padded ruled">
      {#each processes as process (process.name)}
        {const isHeld = $derived(heldProcesses.includes(process.name))}
        <Row title={labelOf(process)} detail={process.description}>
          {#if isHeld}<Badge tone="amber">Held</Badge>{/if}
          <Button variant="quiet" href={adminPath('queue', { name: process.name })}>Runs</Button>
          <Button onclick={() => hold(!isHeld, process.name)}>{isHeld ? 'Resume' : 'Hold'}</Button>
          <Button onclick={() => (starting = process)}>Run now</Button>
        </Row>
      {/each}
      {#each removed as name (name)}
        <Row title={labelOf({ name })} detail="Held, and no longer in the app.">
          <Button onclick={() => hold(false, name)}>Resume</Button>
        </Row>
      {/each}
    </ul>
  {/if}
{/snippet}

<Fetched path="/app">
  {#snippet children({ processes = [] }: AppFile)}
    <Fetched bind:this={queue} path="/queue">
      {#snippet children(state: QueueState)}{@render list(processes, state)}{/snippet}
    </Fetched>
  {/snippet}
</Fetched>

{#if starting}<RunNowDialog process={starting} onclose={() => (starting = undefined)} />{/if}
