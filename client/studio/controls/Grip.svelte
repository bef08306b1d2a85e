<!--
@component A handle that moves an item up or down, by dragging or with the arrow keys.
The items are the elements whose `data-sort` has the word `among`, and the handle stands in one.
-->
<script lang="ts">
  import GripVertical from '@lucide/svelte/icons/grip-vertical';
  import { tick } from 'svelte';

  interface Props {
    label: string;
    among: string;
    /** `index` counts the items without this one. */
    onmove: (index: number) => void;
  }

  let { label, among, onmove }: Props = $props();
  let handle = $state<HTMLElement>();
  let startY = $state<number>();

  function items(): { own?: HTMLElement; others: HTMLElement[]; index: number } {
    const all = [...document.querySelectorAll<HTMLElement>(`[data-sort~="${CSS.escape(among)}"]`)];
    const own = all.find((item) => item.contains(handle ?? null));
    return { own, others: all.filter((it) => it !== own), index: own ? all.indexOf(own) : 0 };
  }

  function indexAt(others: readonly HTMLElement[], y: number): number {
    const boxes = others.map((item) => item.getBoundingClientRect());
    return boxes.filter(({ top, height }) => top + height / 2 < y).length;
  }

  /** Without a height, it clears what was drawn. */
  function draw(y?: number): void {
    const { own, others } = items();
    for (const item of others) delete item.dataset.drop;
    own?.toggleAttribute('data-dragged', y !== undefined);
    own?.style.setProperty('translate', y === undefined ? '' : `0 ${y - (startY ?? y)}px`);
    if (y === undefined) return;
    const next = others[indexAt(others, y)];
    (next ?? others.at(-1))?.setAttribute('data-drop', next ? 'before' : 'after');
  }

  function stop(): void {
    startY = undefined;
    draw();
  }

  async function move(to: number): Promise<void> {
    const { others, index } = items();
    if (to === index || to < 0 || to > others.length) return;
    onmove(to);
    await tick();
    handle?.focus();
  }

  function onkeydown(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    void move(items().index + step);
  }

  function onpointerdown({ pointerId, clientY }: PointerEvent): void {
    handle?.setPointerCapture(pointerId);
    startY = clientY;
  }
</script>

<button
  bind:this={handle}
  type="button"
  aria-label="Move {label}"
  title="Drag, or press the up and down arrows"
  {onkeydown}
  {onpointerdown}
  onpointermove={({ clientY }) => startY !== undefined && draw(clientY)}
  onpointerup={({ clientY }) => startY !== undefined && move(indexAt(items().others, clientY))}
  onlostpointercapture={stop}
>
  <GripVertical size={18} />
</button>

<style>
  button {
    display: grid;
    flex: none;
    place-items: center;
    width: 2.75rem;
    height: var(--touch);
    border-radius: var(--radius);
    color: var(--edge);
    cursor: grab;
    touch-action: none;
  }
  :global([data-dragged]) {
    position: relative;
    z-index: 2;
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: var(--shadow);
    opacity: 0.85;
  }
  :global([data-drop='before']) {
    box-shadow: 0 -3px var(--focus);
  }
  :global([data-drop='after']) {
    box-shadow: 0 3px var(--focus);
  }
</style>
