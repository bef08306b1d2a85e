<!-- @component One kind of thing that a restore has left, with what can be done to all of it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatCount } from '../../language/format';

  interface Props {
    title: string;
    text: string;
    shown?: number;
    count?: number;
    actions: Snippet;
    children: Snippet;
  }

  let { title, text, shown = 0, count = 0, actions, children }: Props = $props();
</script>

<section class="card padded stack" aria-label={title}>
  <div class="cluster spread">
    <h2>{title}</h2>
    <div class="cluster">{@render actions()}</div>
  </div>
  <p class="soft">{text}</p>
  <ul class="ruled">{@render children()}</ul>
  {#if count > shown}
    <p class="small soft">These are the first {formatCount(shown)} of {formatCount(count)}.</p>
  {/if}
</section>
