<!-- @component Where the provider sends people back to. -->
<script lang="ts">
  import { translate } from '../language/translate.svelte';
  import Banner from '../ui/Banner.svelte';
  import Button from '../ui/Button.svelte';
  import Loading from '../ui/Loading.svelte';
  import { returnFromProvider } from './provider';
  import Welcome from './Welcome.svelte';

  let failure = $state<string>();

  returnFromProvider().catch((error) => (failure = error.message));
</script>

<Welcome title={failure ? 'That did not work' : 'Signing you in'}>
  {#if failure}
    <Banner tone="red">{translate(failure)}</Banner>
    <Button variant="primary" onclick={() => location.replace('/')}>Back to Docket</Button>
  {:else}
    <Loading />
  {/if}
</Welcome>
