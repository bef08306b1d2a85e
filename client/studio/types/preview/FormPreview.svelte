<!-- @component A new document's form at the width of a tablet, made smaller if it does not fit. -->
<script lang="ts">
  import { useReplica } from '../../../session/live-replica.svelte';
  import { useStudio } from '../../studio.svelte';
  import LiveForm from './LiveForm.svelte';

  const TABLET_WIDTH = 768;
  const FOLLOW_AFTER_MS = 300;

  /** Below this, the text would be too small, so the form gets narrower instead. */
  const MIN_ZOOM = 0.8;

  /** `follows` is the label of the field or section that is being edited. */
  let { type: name, follows }: { type: string; follows?: string } = $props();
  const studio = useStudio();
  const { user } = useReplica().untracked;
  const scene = $derived({ app: studio.review.app, user });
  const type = $derived(scene.app.types.get(name));
  let width = $state(TABLET_WIDTH);
  const zoom = $derived(Math.min(1, Math.max(MIN_ZOOM, width / TABLET_WIDTH)));

  function follow(pane: HTMLElement): void {
    const labels = [...pane.querySelectorAll('label, h2')];
    const box = labels.find((it) => it.textContent === follows)?.getBoundingClientRect();
    const { top, bottom, height } = pane.getBoundingClientRect();
    if (box && (box.top < top || box.bottom > bottom - height / 4)) {
      pane.scrollBy({ top: box.top - top - height / 3, behavior: 'smooth' });
    }
  }

  /** A new field is in the form only a moment after it is in the draft. */
  function followSoon(pane: HTMLElement): () => void {
    void follows;
    const timer = setTimeout(() => follow(pane), FOLLOW_AFTER_MS);
    return () => clearTimeout(timer);
  }
</script>

<section aria-label="Preview" {@attach followSoon}>
  <p class="small soft" bind:clientWidth={width}>
    Try the form. Nothing that you type here is saved.
  </p>
  {#if type}
    <div class="tablet stack" style:zoom style:max-width="{TABLET_WIDTH}px">
      <h2>New {type.label.toLowerCase()}</h2>
      <LiveForm {type} {scene} />
    </div>
  {/if}
</section>

<style>
  section {
    position: relative;
    padding: var(--space-3) var(--space-4) var(--space-6);
    overflow-y: auto;
    background: var(--sunken);
    scrollbar-gutter: stable;
  }
  p {
    margin-bottom: var(--space-3);
    text-align: center;
  }
  .tablet {
    min-height: 36rem;
    margin-inline: auto;
    padding: var(--space-4);
    border: var(--space-2) solid var(--frame);
    border-radius: 1.5rem;
    background: var(--paper);
  }
  h2 {
    font-size: 1.5rem;
  }
</style>
