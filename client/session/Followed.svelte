<!-- @component Something on the server that is shown afresh whenever a run changes. -->
<script lang="ts" generics="Answer extends { asOf: number }">
  import { getAbortSignal, type Snippet } from 'svelte';
  import { translate } from '../language/translate.svelte';
  import Banner from '../ui/Banner.svelte';
  import Loading from '../ui/Loading.svelte';
  import { follow } from './follow';

  interface Props {
    path: string;
    onnews?: () => void;
    children: Snippet<[Answer]>;
  }

  let { path, onnews, children }: Props = $props();
  let answer = $state.raw<Answer>();
  let failure = $state<string>();
  let visibility = $state<Document['visibilityState']>();

  $effect(() => {
    const fail = ({ message }: Error): void => void (failure = message);
    if (visibility === 'visible') void follow(path, { take, fail }, getAbortSignal());
  });

  function take(next: Answer): number {
    answer = next;
    failure = undefined;
    onnews?.();
    return next.asOf;
  }
</script>

<svelte:document bind:visibilityState={visibility} />

{#if failure}<Banner tone="amber">{translate(failure)}</Banner>{/if}
{#if answer}
  {@render children(answer)}
{:else if !failure}
  <Loading />
{/if}
