<!-- @component A list's documents in a column for each status. Moving a card runs an action. -->
<script lang="ts">
  import { onDestroy, tick } from 'svelte';
  import type { ActionOffer } from '#shared/engine/offers';
  import type { Action, DocumentType } from '#shared/model/app';
  import type { Document } from '#shared/model/document';
  import { titleOf } from '../../field/format';
  import { useReplica } from '../../session/live-replica.svelte';
  import { useNavigation } from '../../session/navigation';
  import { attempt } from '../../ui/attempt';
  import { PointerDrag, type ScreenPoint } from '../../ui/pointer-drag.svelte';
  import Card from './Card.svelte';
  import Column from './Column.svelte';
  import MoveDialog from './MoveDialog.svelte';
  import { Mover, type Taken } from './mover';
  import { columnsOf, moveBetween, offersLeaving } from './moves';

  let { type, documents }: { type: DocumentType; documents: readonly Document[] } = $props();
  const live = useReplica();
  const mover = new Mover(live.untracked, useNavigation());
  const drag = new PointerDrag();
  const columns = $derived(columnsOf(type, documents));

  let board = $state<HTMLElement>();
  /** The card in the air. What it can do is known a moment after it is lifted. */
  let lifted = $state.raw<{ card: Document; taken?: Taken }>();
  /** The status of the column under the pointer. */
  let over = $state<string>();
  let choice = $state.raw<{ taken: Taken; offers: readonly ActionOffer[] }>();
  onDestroy(() => drag.stop());

  function press(event: PointerEvent, card: Document): void {
    let taking: Promise<Taken | undefined> | undefined;
    const lift = async (): Promise<void> => {
      lifted = { card };
      const taken = await (taking = mover.take(card));
      if (lifted?.card === card) lifted = { card, taken };
    };
    const drop = async (status: string | undefined): Promise<void> => {
      lifted = over = undefined;
      const taken = await taking;
      if (taken && status) await moveTo(taken, status);
    };
    drag.press(event, {
      scrolls: { sideways: board },
      onlift: () => void attempt(lift),
      onhover: (point) => (over = statusAt(point)),
      ondrop: (point) => void attempt(() => drop(point && statusAt(point))),
    });
  }

  function statusAt({ x, y }: ScreenPoint): string | undefined {
    return document.elementFromPoint(x, y)?.closest<HTMLElement>('[data-status]')?.dataset.status;
  }

  async function moveTo(taken: Taken, status: string): Promise<void> {
    const move = moveBetween(type, taken.offers, taken.document.status, status);
    if (move.kind === 'run') await mover.run(taken, move.action);
    else if (move.kind === 'choose') choice = { taken, offers: move.offers };
    else if (move.kind === 'refuse') mover.refuse(taken.document, move.reason);
  }

  async function openMenu(card: Document): Promise<void> {
    const taken = await mover.take(card);
    choice = taken && { taken, offers: offersLeaving(taken.offers, card.status) };
  }

  async function pick(taken: Taken, action: Action): Promise<void> {
    choice = undefined;
    await tick();
    await mover.run(taken, action);
    // The button that had the focus goes with its card, so the focus follows to the new column.
    const status = live.current.document(taken.document.id)?.status;
    if (status === taken.document.status) return;
    board?.querySelector<HTMLElement>(`[data-status="${status}"]`)?.focus();
  }
</script>

<div class="board" bind:this={board}>
  {#each columns as [status, cards] (status)}
    <Column
      {type}
      {status}
      documents={cards}
      move={lifted?.taken && moveBetween(type, lifted.taken.offers, lifted.card.status, status)}
      isUnderPointer={over === status}
    >
      {#snippet card(document)}
        <Card
          {type}
          {document}
          isLifted={lifted?.card.id === document.id}
          onpress={(event) => press(event, document)}
          onmenu={() => attempt(() => openMenu(document))}
        />
      {/snippet}
    </Column>
  {/each}
</div>

{#if lifted && drag.point}
  <p class="card ghost truncate" style:left="{drag.point.x}px" style:top="{drag.point.y}px">
    {titleOf(live.paced, lifted.card)}
  </p>
{/if}

{#if choice}
  <MoveDialog
    {type}
    {...choice}
    onpick={(action) => choice && pick(choice.taken, action)}
    onclose={() => (choice = undefined)}
  />
{/if}

<style>
  .board {
    display: flex;
    flex: 1;
    gap: var(--space-2);
    min-height: 0;
    overflow-x: auto;
    scrollbar-width: thin;
  }
  .ghost {
    position: fixed;
    z-index: 9;
    width: 13rem;
    padding: var(--space-3);
    box-shadow: var(--shadow);
    font-weight: 650;
    pointer-events: none;
    translate: -50% -110%;
  }
</style>
