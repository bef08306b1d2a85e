<!-- @component The frame of the screens that come before sign-in. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    /** A visitor knows the company's app, and has never heard of Docket. */
    brand?: string;
    children: Snippet;
  }

  let { title, brand = 'Docket', children }: Props = $props();
</script>

<svelte:head><title>{title} · Docket</title></svelte:head>

<main>
  <p class="cluster brand"><img src="/icon.svg" alt="" width="56" height="56" />{brand}</p>
  <div class="stack ticket">
    <h1>{title}</h1>
    {@render children()}
  </div>
</main>

<style>
  main {
    display: grid;
    grid-template-columns: minmax(0, 26rem);
    place-content: center;
    gap: var(--space-4);
    min-height: 100dvh;
    padding: var(--space-4) var(--space-4) 10dvh;
    background: var(--frame);
  }
  .brand {
    justify-content: center;
    gap: 0;
    color: var(--on-frame);
    font-size: 1.75rem;
    font-weight: 750;
  }
  /* Torn off a pad. */
  .ticket {
    padding: 2rem 2rem 2.75rem;
    border-radius: var(--radius-l) var(--radius-l) 0 0;
    background: var(--surface);
    mask: conic-gradient(from -52deg at bottom, #000 104deg, transparent 0) 50% / 1.3rem 100%
      repeat-x;
  }
</style>
