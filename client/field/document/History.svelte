<script lang="ts">
  import CloudOff from '@lucide/svelte/icons/cloud-off';
  import type { DocumentType } from '#shared/model/app';
  import { isOwnCause } from '#shared/model/causes';
  import type { Document } from '#shared/model/document';
  import type { HistoryEntry } from '#shared/model/history';
  import { formatDuration, formatMoment } from '../../language/format';
  import { translate } from '../../language/translate.svelte';
  import { NoConnection } from '../../session/api';
  import { useReplica } from '../../session/live-replica.svelte';
  import { session } from '../../session/session.svelte';
  import Badge from '../../ui/Badge.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Empty from '../../ui/Empty.svelte';
  import Loading from '../../ui/Loading.svelte';
  import { rowsOf, type Naming } from '../changes';
  import ChangeTable from '../ChangeTable.svelte';
  import MessageCard, { type ShownMessage } from '../MessageCard.svelte';
  import ShowMore from '../ShowMore.svelte';
  import StatusBadge from '../StatusBadge.svelte';
  import { authorOf } from './author';

  interface Answer {
    readonly entries: readonly HistoryEntry[];
    readonly labels: Naming['labels'];
    readonly messages: readonly ShownMessage[];
  }

  const VERBS = { create: 'Created', update: 'Edited', delete: 'Deleted' };

  let { type, document }: { type: DocumentType; document: Document } = $props();
  const live = useReplica();
  const path = $derived(`/documents/${type.name}/${document.id}/history`);
  const version = $derived(document.version);
  const isOnline = $derived(live.current.connection === 'online');
  const history = $derived(version > 0 && isOnline ? session.request<Answer>(path) : undefined);

  function causeOf({ cause, kind }: HistoryEntry): string {
    if (cause === undefined) return VERBS[kind];
    return isOwnCause(cause) ? translate(cause) : cause;
  }

  /** Entries keep the order of their versions, and each message goes above the one it followed. */
  function newestFirst({ entries, messages }: Answer): (HistoryEntry | ShownMessage)[] {
    const events: (HistoryEntry | ShownMessage)[] = entries.toSorted(
      (a, b) => b.version - a.version,
    );
    for (const message of messages) {
      const earlier = events.findIndex(({ at }) => at <= message.at);
      events.splice(earlier === -1 ? events.length : earlier, 0, message);
    }
    return events;
  }
</script>

{#snippet offline()}
  <Empty
    icon={CloudOff}
    title="History needs the server"
    text="It shows here once you are online and the server has this document."
  />
{/snippet}

{#await history}
  <Loading />
{:then answer}
  {#if answer}
    {const naming = $derived({ fields: document.fields, labels: answer.labels })}
    <ShowMore items={newestFirst(answer)}>
      {#snippet children(shown)}
        <ol class="stack">
          {#each shown as entry (entry)}
            {#if 'channel' in entry}<li><MessageCard message={entry} /></li>{:else}
              {const rows = $derived(rowsOf(live.current, type, entry.changes, naming))}
              <li class="card padded stack">
                <div>
                  <div class="cluster spread">
                    <h2>{causeOf(entry)} · {authorOf(live.current, entry.user)}</h2>
                    {#if entry.status && type.statuses.size > 1}
                      <p class="cluster">
                        {#if entry.status.old}<StatusBadge {type} status={entry.status.old} /> to{/if}
                        <StatusBadge {type} status={entry.status.new} />
                      </p>
                    {/if}
                  </div>
                  <p class="cluster small soft">
                    {#if entry.deviceTime}<span>
                        On the device {formatMoment(entry.deviceTime)}
                      </span>{/if}
                    <span>Received {formatMoment(entry.at)}</span>
                    {#if entry.clockError}
                      <Badge tone="amber">
                        {const error = $derived(formatDuration(entry.clockError))}
                        {entry.clockError > 0
                          ? `Device clock ${error} ahead`
                          : `Device clock ${error} behind`}
                      </Badge>
                    {/if}
                  </p>
                </div>
                {#if rows.length > 0}
                  <ChangeTable {rows} before="Old" after="New" />
                {/if}
              </li>
            {/if}
          {/each}
        </ol>
      {/snippet}
    </ShowMore>
  {:else}
    {@render offline()}
  {/if}
{:catch error}
  {#if error instanceof NoConnection}
    {@render offline()}
  {:else}
    <Banner tone="red">{translate(error.message)}</Banner>
  {/if}
{/await}
