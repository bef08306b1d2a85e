<!-- @component Something on the server that changes by itself, and is read again while in view. -->
<script lang="ts" generics="Answer">
  import type { Snippet } from 'svelte';
  import Fetched from '../../session/Fetched.svelte';

  const PAUSE_MS = 3_000;

  let { path, children }: { path: string; children: Snippet<[Answer]> } = $props();
  let fetched = $state<{ reload(): Promise<void> }>();
  let isReading = false;

  $effect(() => {
    const timer = setInterval(() => document.hidden || isReading || reload(), PAUSE_MS);
    return () => clearInterval(timer);
  });

  export async function reload(): Promise<void> {
    isReading = true;
    await fetched?.reload();
    isReading = false;
  }
</script>

<Fetched bind:this={fetched} {path} {children} />
