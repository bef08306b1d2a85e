<!-- @component What can be added: drag it onto the canvas, or press it. -->
<script lang="ts">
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
  const LEAST_DRAG = 8;

  let { disabled, onadd }: Props = $props();
  let start: Point | undefined;
  let hasDragged = false;
  let dragged = $state.raw<Point & { piece: Piece }>();

  // Pointer events, because the browser's own drag and drop does not work by touch.
  function grab(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if (disabled || event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    start = { x: event.x, y: event.y };
    hasDragged = false;
  }

  function drag({ x, y }: PointerEvent, piece: Piece): void {
    hasDragged ||= !!start && Math.hypot(x - start.x, y - start.y) > LEAST_DRAG;
    if (start && hasDragged) dragged = { x, y, piece };
  }

  function drop(): void {
    if (dragged) onadd(dragged.piece, dragged);
  }

  function release(): void {
    start = undefined;
    dragged = undefined;
  }

  /** A drag ends in a click too. A key's click has no count. */
  function press({ detail }: MouseEvent, piece: Piece): void {
    if (!hasDragged || detail === 0) onadd(piece);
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
      onpointerdown={grab}
      onpointermove={(event) => drag(event, piece)}
      onpointerup={drop}
      onlostpointercapture={release}
      onclick={(event) => press(event, piece)}
    >
      <span class={['glyph', piece]} data-tone={look.tone}><look.icon size={20} /></span>
      {look.label}
    </button>
  {/each}
</div>
{#if dragged}
  <div class="ghost card" style:left="{dragged.x}px" style:top="{dragged.y}px">
    {KINDS[dragged.piece].label}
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
