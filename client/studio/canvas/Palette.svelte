<!-- @component What can be added: drag it onto the canvas, or press it. -->
<script lang="ts">
  import { PointerDrag } from '../../ui/pointer-drag.svelte';
  import type { Piece } from './edits';
  import type { Point } from './geometry';
  import { ACTION_KINDS } from './graph';
  import { KINDS } from './kinds';

  interface Props {
    disabled: boolean;
    /** `at` is on the screen, and left out if the piece was only pressed. */
    onadd: (piece: Piece, at?: Point) => void;
  }

  const PIECES: readonly Piece[] = ['status', ...ACTION_KINDS];

  let { disabled, onadd }: Props = $props();
  const drag = new PointerDrag();
  let lifted = $state<Piece>('status');

  function press(event: PointerEvent, piece: Piece): void {
    if (disabled) return;
    drag.press(event, {
      onlift: () => (lifted = piece),
      ondrop: (point) => point && onadd(piece, point),
    });
  }
</script>

<div class="palette" role="group" aria-label="Add to the workflow">
  {#each PIECES as piece (piece)}
    {const look = KINDS[piece]}
    <button
      type="button"
      aria-label="Add {look.label.toLowerCase()}"
      title={look.help}
      {disabled}
      onpointerdown={(event) => press(event, piece)}
      onclick={() => onadd(piece)}
    >
      <span class={['glyph', piece]} data-tone={look.tone}><look.icon size={20} /></span>
      {look.label}
    </button>
  {/each}
</div>
{#if drag.point}
  <div class="ghost card" style:left="{drag.point.x}px" style:top="{drag.point.y}px">
    {KINDS[lifted].label}
  </div>
{/if}

<style>
  .palette {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: var(--space-1);
    padding: var(--space-2) var(--space-1);
    overflow: auto;
    border-right: var(--border);
    background: var(--surface);
  }
  button {
    display: grid;
    align-content: start;
    justify-items: center;
    gap: var(--space-1);
    width: 5.25rem;
    padding: var(--space-2) 0;
    border-radius: var(--radius);
    cursor: grab;
    font-size: 0.8125rem;
    font-weight: 600;
    line-height: 1.15;
    touch-action: none;
    user-select: none;
  }
  button:hover:enabled {
    background: var(--sunken);
  }
  button:disabled {
    cursor: not-allowed;
    opacity: 0.5;
  }
  .glyph {
    display: grid;
    padding: var(--space-2);
    border-radius: 50%;
    background: var(--wash);
    color: var(--tone);
  }
  .status {
    border-radius: var(--radius);
    box-shadow: inset 0 0 0 2px var(--tone);
  }
  .ghost {
    position: fixed;
    z-index: 30;
    padding: var(--space-4) var(--space-5);
    box-shadow: var(--shadow);
    font-weight: 650;
    pointer-events: none;
    translate: -50% -50%;
  }
  @media (max-width: 36rem) {
    .palette {
      flex-direction: row;
      padding: 0;
      border-right: 0;
      border-bottom: var(--border);
    }
    button {
      flex: 1;
      width: 0;
      font-size: 0.75rem;
    }
  }
</style>
