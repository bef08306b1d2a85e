<!-- @component Something on the server that is shown afresh whenever a run changes. -->
<script lang="ts" generics="Answer extends { asOf: number }">
  import type { Snippet } from 'svelte';
  import { translate } from '../language/translate.svelte';
  import Banner from '../ui/Banner.svelte';
  import Loading from '../ui/Loading.svelte';
  import { Following } from './following.svelte';

  interface Props {
    path: string;
    onnews?: () => void;
    children: Snippet<[Answer]>;
  }

  let { path, onnews, children }: Props = $props();
  const following = new Following<Answer>(
    () => path,
    () => onnews?.(),
  );
  const { answer, failure } = $derived(following);
</script>

{#if failure}<Banner tone="amber">{translate(failure)}</Banner>{/if}
{#if answer}
  {@render children(answer)}
{:else if !failure}
  <Loading />
{/if}
