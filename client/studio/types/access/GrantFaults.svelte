<!-- @component A grant may name a field or status that is gone, for which the matrix has no cell. -->
<script lang="ts">
  import { tidyGrants } from '#shared/draft/set-permissions';
  import { translate } from '../../../language/translate.svelte';
  import Banner from '../../../ui/Banner.svelte';
  import Button from '../../../ui/Button.svelte';
  import { useStudio } from '../../studio.svelte';

  let { group }: { group: string } = $props();
  const studio = useStudio();
  const fault = $derived(
    studio.review.faults.find(({ node, path }) =>
      node === group ? path[0] === 'grants' : studio.draft.lineOf(node).includes(group),
    ),
  );
</script>

{#if fault}
  <Banner tone="red">
    {translate(fault.message)}
    {#snippet actions()}
      <Button onclick={() => tidyGrants(studio.draft, group)}>Keep only what is shown below</Button>
    {/snippet}
  </Banner>
{/if}
