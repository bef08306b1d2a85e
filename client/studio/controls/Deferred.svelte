<!-- @component Shows a part of the studio that is loaded on demand. -->
<script lang="ts" generics="Props extends object">
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import Loading from '../../ui/Loading.svelte';
  import type { OnDemand } from './on-demand.svelte';

  let { part, ...props }: { part: OnDemand<Props> } & NoInfer<Props> = $props();

  $effect.pre(() => part.load());
</script>

{#if part.Content}
  <part.Content {...props as Props} />
{:else if part.hasFailed}
  <div>
    <Banner tone="red">
      This part of the studio could not be loaded.
      {#snippet actions()}<Button onclick={() => location.reload()}>Reload</Button>{/snippet}
    </Banner>
  </div>
{:else}
  <Loading />
{/if}
