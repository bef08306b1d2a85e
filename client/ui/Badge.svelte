<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Tone } from './tone';

  let { tone = 'grey', children }: { tone?: Tone; children: Snippet } = $props();
</script>

<span class="truncate" data-tone={tone}>{@render children()}</span>

<style>
  /* Cut like a luggage tag. */
  span {
    display: inline-block;
    flex: none;
    max-width: 100%;
    padding: 0.15rem 0.6rem 0.15rem 0.95rem;
    border-radius: 0 0.3rem 0.3rem 0;
    background: var(--wash);
    clip-path: polygon(0.55rem 0, 100% 0, 100% 100%, 0.55rem 100%, 0 50%);
    color: var(--tone);
    font-size: var(--text-s);
    font-weight: 700;
    vertical-align: middle;
  }
</style>
