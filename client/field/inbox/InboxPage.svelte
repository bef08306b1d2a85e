<script lang="ts">
  import Inbox from '@lucide/svelte/icons/inbox';
  import type { InboxEntry } from '#shared/model/inbox';
  import { useReplica } from '../../session/live-replica.svelte';
  import { documentPath, useNavigation } from '../../session/navigation';
  import Button from '../../ui/Button.svelte';
  import Empty from '../../ui/Empty.svelte';
  import { notices } from '../../ui/notices.svelte';
  import Page from '../../ui/Page.svelte';
  import { announceStorageFailure } from '../messages';
  import ShowMore from '../ShowMore.svelte';
  import EntryCard from './EntryCard.svelte';
  import { byDocument } from './order';
  import OthersEntries from './OthersEntries.svelte';
  import { applyLabel, DISCARD_QUESTION } from './wording';

  const live = useReplica();
  const { navigate } = useNavigation();
  const entries = $derived(byDocument(live.current.inbox));
  let hasNoOthers = $state(true);

  function apply(entry: InboxEntry): void {
    const question = entry.problem?.question;
    const answers = question && { [question.name]: true };
    live.current.applyEntry(entry, answers).catch(announceStorageFailure);
  }

  function correct(entry: InboxEntry): void {
    const path = documentPath(entry.command.type, entry.command.document);
    live.current.correctEntry(entry).then(() => navigate(path), announceStorageFailure);
  }

  async function discard(entry: InboxEntry): Promise<void> {
    if (entry.problem && !(await notices.confirm(DISCARD_QUESTION))) return;
    await live.current.discardEntry(entry).catch(announceStorageFailure);
  }
</script>

<Page title="Inbox">
  {#snippet subtitle()}Work that the server could not take whole. It stays until you settle it.{/snippet}
  {#if entries.length > 0}<h2 class="visually-hidden">Yours</h2>{/if}
  <ShowMore items={entries}>
    {#snippet children(shown)}
      {#each shown as entry (entry.id)}
        {const { command, problem } = $derived(entry)}
        {const document = $derived(live.current.document(command.document))}
        <EntryCard {entry} {document}>
          <Button onclick={() => discard(entry)}>{problem ? 'Discard' : 'Keep theirs'}</Button>
          {#if (command.fields || problem?.field) && (document || command.kind === 'create')}
            <Button onclick={() => correct(entry)}>Correct</Button>
          {/if}
          <Button variant="primary" onclick={() => apply(entry)}>{applyLabel(entry)}</Button>
        </EntryCard>
      {:else}
        {#if hasNoOthers}
          <div class="card">
            <Empty icon={Inbox} title="Nothing of yours needs attention" />
          </div>
        {/if}
      {/each}
    {/snippet}
  </ShowMore>
  <OthersEntries bind:isEmpty={hasNoOthers} />
</Page>
