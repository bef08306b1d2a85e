<script lang="ts">
  import { untrack } from 'svelte';
  import type { Document } from '#shared/model/document';
  import { formatMoment } from '../../language/format';
  import { useReplica } from '../../session/live-replica.svelte';
  import Badge from '../../ui/Badge.svelte';
  import Form from '../../ui/Form.svelte';
  import Labelled from '../../ui/Labelled.svelte';
  import { titleOf } from '../format';
  import { authorOf } from './author';
  import { announceStorageFailure } from '../messages';

  let { document }: { document: Document } = $props();
  const live = useReplica();
  const key = untrack(() => `docket.comment ${live.current.user.username} ${document.id}`);
  let text = $state(localStorage.getItem(key) ?? '');
  const comments = $derived(document.comments ?? []);
  // Those that are only predicted come last.
  const received = $derived(
    comments.length -
      live.current.outbox.filter((it) => it.kind === 'comment' && it.document === document.id)
        .length,
  );

  function keep(typed: string): void {
    text = typed;
    try {
      if (typed) localStorage.setItem(key, typed);
      else localStorage.removeItem(key);
    } catch (error) {
      announceStorageFailure(error);
    }
  }

  async function post(): Promise<void> {
    const comment = text;
    const title = titleOf(live.current, document);
    const problem = await live.current.comment({
      type: document.type,
      document: document.id,
      title,
      comment,
    });
    if (problem) throw new Error(problem.message);
    // What was typed meanwhile starts the next comment.
    if (text.startsWith(comment)) keep(text.slice(comment.length));
  }
</script>

<section class="card padded stack">
  {#if comments.length > 0}
    <ol class="stack" aria-label="Comments">
      {#each comments as comment, index (index)}
        <li>
          <p class="cluster">
            <strong>{authorOf(live.current, comment.by)}</strong>
            <span class="small soft">{formatMoment(comment.at)}</span>
            {#if index >= received}<Badge tone="amber">Not sent yet</Badge>{/if}
          </p>
          <p class="text">{comment.text}</p>
        </li>
      {/each}
    </ol>
  {/if}
  <Form submit="Post comment" onsubmit={post}>
    <Labelled label="Your comment" help="Everyone who sees this document can read it.">
      {#snippet children(control)}
        <textarea {...control} required bind:value={() => text, keep}></textarea>
      {/snippet}
    </Labelled>
  </Form>
</section>

<style>
  li {
    padding-bottom: var(--space-4);
    border-bottom: var(--border);
  }
  .text {
    margin-top: var(--space-1);
    white-space: pre-wrap;
  }
</style>
