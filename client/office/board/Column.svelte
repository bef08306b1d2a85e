<script lang="ts">
  import type { Snippet } from 'svelte';
  import { Virtualizer } from 'virtua/svelte';
  import { statusLabel, type DocumentType } from '#shared/model/app';
  import type { Document } from '#shared/model/document';
  import StatusBadge from '../../field/StatusBadge.svelte';
  import { formatCount } from '../../language/format';
  import { hintFor, type Move } from './moves';

  interface Props {
    type: DocumentType;
    status: string;
    documents: readonly Document[];
    /** What a drop here would do, while a card is in the air. */
    move?: Move;
    isUnderPointer: boolean;
    card: Snippet<[Document]>;
  }

  let { type, status, documents, move, isUnderPointer, card }: Props = $props();
  const hint = $derived(move && hintFor(move));
</script>

<section aria-label={statusLabel(type, status)} data-status={status} tabindex="-1">
  <h2>
    <StatusBadge {type} {status} />
    <span class="small soft">{formatCount(documents.length)}</span>
  </h2>
  <div class="cards">
    <Virtualizer as="ul" item="li" data={documents} getKey={({ id }) => id} itemSize={96}>
      {#snippet children(document)}
        <div class="slot">{@render card(document)}</div>
      {/snippet}
    </Virtualizer>
  </div>
  {#if hint}
    <p class={['hint', { open: move?.kind !== 'refuse', aimed: isUnderPointer }]}>{hint}</p>
  {/if}
</section>

<style>
  section {
    position: relative;
    display: flex;
    flex: 1 0 14.5rem;
    flex-direction: column;
    min-width: 0;
    max-width: 26rem;
    border-radius: var(--radius-l);
    background: var(--sunken);
  }
  h2 {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
    height: var(--touch);
    padding-inline: var(--space-3);
  }
  .cards {
    flex: 1;
    overflow-y: auto;
    scrollbar-width: thin;
  }
  .slot {
    padding: 0 var(--space-2) var(--space-2);
  }
  .hint {
    position: absolute;
    inset: var(--touch) 0 0;
    padding: var(--space-5) var(--space-4);
    border: 2px solid transparent;
    border-radius: var(--radius-l);
    background: var(--sunken);
    color: var(--ink-soft);
    text-align: center;
  }
  .open {
    border: 2px dashed var(--accent);
    background: var(--accent-wash);
    color: var(--accent);
    font-weight: 650;
  }
  .open.aimed {
    border-style: solid;
    box-shadow: inset 0 0 0 2px var(--accent);
  }
</style>
