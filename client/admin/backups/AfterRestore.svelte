<!-- @component What the last restore has left for an admin to decide. With nothing left, nothing. -->
<script lang="ts">
  import type { RestoreState } from '#shared/model/backup';
  import DocumentLink from '../../field/DocumentLink.svelte';
  import { nameOf, titleOf } from '../../field/format';
  import { formatMoment } from '../../language/format';
  import { translate } from '../../language/translate.svelte';
  import { download } from '../../session/download';
  import { useReplica } from '../../session/live-replica.svelte';
  import { adminPath } from '../../session/navigation';
  import { session } from '../../session/session.svelte';
  import { attempt } from '../../ui/attempt';
  import Badge from '../../ui/Badge.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import { notices, type Confirmation } from '../../ui/notices.svelte';
  import Row from '../../ui/Row.svelte';
  import Leftovers from './Leftovers.svelte';
  import { QUESTIONS } from './questions';

  let { left, onchange }: { left: RestoreState; onchange: () => void } = $props();
  const live = useReplica();
  const { restore, runs, replays, strays } = $derived(left);

  function ask(
    path: string,
    question?: Confirmation,
    method: 'POST' | 'DELETE' = 'POST',
  ): Promise<void> {
    return attempt(async () => {
      if (question && !(await notices.confirm(question))) return;
      await session.request(path, { method });
      onchange();
    });
  }
</script>

{#if restore?.isWithholding}
  <Banner tone="amber">
    The backup of {formatMoment(restore.backupAt)} has been restored. Until you resume, the queue holds
    every message and call, also new ones, and SQL triggers take no changes. Do not resume a trial copy.
    {#snippet actions()}
      <Button onclick={() => ask('/restore/resume')}>Resume</Button>
    {/snippet}
  </Banner>
{/if}

{#if runs.count > 0}
  <Leftovers
    title="Held messages and calls"
    text="These may have gone out before the restore. Release those that did not, and drop the rest."
    shown={runs.first.length}
    count={runs.count}
  >
    {#snippet actions()}
      <Button onclick={() => ask('/restore/runs/drop', QUESTIONS.drop)}>Drop all</Button>
      <Button onclick={() => ask('/restore/runs/release', QUESTIONS.release)}>Release all</Button>
    {/snippet}
    {#each runs.first as { id, label, createdAt, type, document } (id)}
      <Row title={label} detail={formatMoment(createdAt)}>
        {#if type && document}<DocumentLink {type} id={document} />{/if}
        <Button variant="quiet" href={adminPath('queue', { run: id })}>See its run</Button>
        <Button onclick={() => ask(`/runs/${id}/cancel`)}>Drop</Button>
        <Button onclick={() => ask(`/runs/${id}/retry`)}>Release</Button>
      </Row>
    {/each}
  </Leftovers>
{/if}

{#if replays.count > 0}
  <Leftovers
    title="Work that waits"
    text="Devices gave this back, and it cannot be applied yet. It is in the inbox too, with its values. If the app was changed after the backup, publish that change again."
    shown={replays.first.length}
    count={replays.count}
  >
    {#snippet actions()}
      <Button variant="quiet" href="/inbox">Open the inbox</Button>
      {#if replays.first.some(({ obstacle }) => obstacle === 'earlier')}
        <Button onclick={() => ask('/restore/replays/apply', QUESTIONS.goAhead)}>
          Stop waiting
        </Button>
      {/if}
    {/snippet}
    {#each replays.first as { id, title, user, at, obstacle, reason } (id)}
      {const parts = $derived([nameOf(live.current, user), formatMoment(at)])}
      <Row
        {title}
        detail={(obstacle === 'refused' ? [...parts, translate(reason)] : parts).join(' · ')}
      >
        {#if obstacle === 'earlier'}
          <Badge tone="amber">Waits for earlier work</Badge>
        {:else if obstacle === 'refused'}
          <Badge tone="red">Refused</Badge>
        {:else}
          <Button onclick={() => ask(`/restore/replays/${id}/apply`, QUESTIONS.call)}>
            Call again and apply
          </Button>
        {/if}
      </Row>
    {/each}
  </Leftovers>
{/if}

{#if strays.length > 0}
  <Leftovers
    title="Only on devices"
    text="These have changes that no device has given back. Once all devices are back, what remains came from imports, schedules or other programs. Download it to enter it again."
  >
    {#snippet actions()}
      <Button onclick={() => ask('/restore/strays', QUESTIONS.forget, 'DELETE')}>
        Forget them
      </Button>
      <Button onclick={() => attempt(() => download('/restore/strays', 'from-devices.jsonl'))}>
        Download all
      </Button>
    {/snippet}
    {#each strays as { user, document, isMissing } (document.id)}
      {const isKnown = $derived(live.current.app.types.has(document.type))}
      <Row
        title={isKnown ? titleOf(live.current, document) : document.id}
        detail="{nameOf(live.current, user)} · {formatMoment(document.updatedAt)}"
      >
        <Badge tone="amber">{isMissing ? 'Not on the server' : 'Older on the server'}</Badge>
      </Row>
    {/each}
  </Leftovers>
{/if}
