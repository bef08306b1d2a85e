<script lang="ts">
  import Signpost from '@lucide/svelte/icons/signpost';
  import Button from './Button.svelte';
  import Empty from './Empty.svelte';
  import Page from './Page.svelte';
</script>

<Page title="Not found">
  <Empty icon={Signpost} title="There is nothing at this address" text="It may have been removed.">
    <Button href="/">Go to my work</Button>
  </Empty>
</Page>
