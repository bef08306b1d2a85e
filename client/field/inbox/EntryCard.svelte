<!-- @component One refusal or clash: what was asked, why it did not go through, and the values. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { mergeValues } from '#shared/fields/merge';
  import type { Document } from '#shared/model/document';
  import type { InboxEntry } from '#shared/model/inbox';
  import { labelOf } from '#shared/model/names';
  import { formatMoment } from '../../language/format';
  import { explain } from '../../language/translate.svelte';
  import { useReplica } from '../../session/live-replica.svelte';
  import { documentPath } from '../../session/navigation';
  import Banner from '../../ui/Banner.svelte';
  import { changeOfClash, changesIn, rowsOf } from '../changes';
  import ChangeTable from '../ChangeTable.svelte';
  import { nameOf, titleOf } from '../format';

  interface Props {
    entry: InboxEntry;
    document: Document | undefined;
    /** The buttons that settle it. */
    children: Snippet;
  }

  const KINDS = {
    create: 'Create',
    edit: 'Edit',
    delete: 'Delete',
    act: 'Action',
    comment: 'Comment',
    discard: 'Discard',
  };

  let { entry, document, children }: Props = $props();
  const id = $props.id();
  const live = useReplica();
  const { command, problem } = $derived(entry);
  const type = $derived(live.current.app.types.get(command.type));
  const author = $derived(nameOf(live.current, entry.user));
  const isOwn = $derived(entry.user === live.current.user.username);
  const theirValue = $derived(isOwn ? 'Your value' : `${author}’s value`);
  const asked = $derived.by(() => {
    if (!command.action) return KINDS[command.kind];
    return type?.actions.get(command.action)?.label ?? labelOf({ name: command.action });
  });

  const reason = $derived.by(() => {
    if (!problem) {
      return 'Two people changed the same value. The first to arrive was kept, and the rest went through.';
    }
    const waits = (): boolean => live.current.inbox.some((it) => command.after?.includes(it.id));
    if (isOwn && problem.code === 'waiting' && !waits()) {
      return 'The change that this waited for has been settled. Try this again, or discard it.';
    }
    return problem.question?.message ?? explain(problem);
  });

  const rows = $derived.by(() => {
    const { base = {}, fields = {} } = command;
    const values = problem ? changesIn(type, base, fields) : [];
    // An author who tries again meets these as clashes. A colleague's Apply replaces them.
    const sides = { base, mine: fields, theirs: document?.fields ?? base };
    const newer = problem && type && !isOwn ? mergeValues(type.fields, sides).clashes : [];
    return {
      newer: rowsOf(live.current, type, newer.map(changeOfClash), command),
      others: rowsOf(live.current, type, problem?.changes ?? [], document),
      clashes: rowsOf(live.current, type, entry.clashes.map(changeOfClash), command),
      values: rowsOf(live.current, type, values, command),
    };
  });
</script>

<article class="card padded stack" aria-labelledby={id}>
  <div>
    <h3 {id}>
      {#if document}
        <a href={documentPath(document.type, document.id)}>{titleOf(live.current, document)}</a>
      {:else}
        {command.title ?? type?.label ?? labelOf({ name: command.type })}
      {/if}
    </h3>
    <p class="small soft">
      {asked} · {author} · {formatMoment(command.deviceTime ?? entry.at)}
    </p>
  </div>
  {#if problem && !isOwn}<p class="small soft">The server’s answer to {author}:</p>{/if}
  <Banner tone="amber">
    {reason}
  </Banner>
  {#if command.comment}<blockquote>{command.comment}</blockquote>{/if}
  {#if rows.others.length > 0}
    <ChangeTable rows={rows.others} before="Was" after="Changed by others" />
  {/if}
  {#if rows.clashes.length > 0}
    <ChangeTable rows={rows.clashes} before="Kept" after={theirValue} authored="old" />
  {/if}
  {#if rows.values.length > 0}
    <ChangeTable rows={rows.values} before="Was" after={theirValue} />
  {/if}
  {#if rows.newer.length > 0}
    <Banner tone="amber">These have been changed since. Apply replaces the newer values.</Banner>
    <ChangeTable rows={rows.newer} before="In the document now" after={theirValue} />
  {/if}
  <div class="cluster">{@render children()}</div>
</article>

<style>
  article {
    gap: var(--space-3);
  }
  blockquote {
    padding-left: var(--space-3);
    border-left: 3px solid var(--rule);
    white-space: pre-wrap;
  }
  h3 {
    font-size: var(--text-l);
  }
  a {
    color: inherit;
    text-underline-offset: 0.2em;
  }
  .cluster {
    justify-content: end;
    gap: var(--space-2);
  }
</style>
