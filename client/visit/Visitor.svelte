<!-- @component All that someone with a visitor's link sees. -->
<script lang="ts">
  import Notices from '../ui/Notices.svelte';
  import VisitPage from './VisitPage.svelte';

  /** A link that is copied out of a sentence can bring its full stop along. */
  const tokenInAddress = (): string => /[\w-]+/.exec(location.hash)?.[0] ?? '';

  let token = $state(tokenInAddress());
</script>

<svelte:window onhashchange={() => (token = tokenInAddress())} />

{#key token}<VisitPage {token} />{/key}
<Notices />
