<!-- @component Sets a test up, runs it, and shows what came of it. -->
<script lang="ts">
  import type { Finding } from '#shared/draft/review';
  import { formatCount } from '../../language/format';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import Form from '../../ui/Form.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import type { Test } from './test.svelte';
  import TestInputs from './TestInputs.svelte';
  import TestOutcome from './TestOutcome.svelte';

  let { test, onleave }: { test: Test; onleave?: () => void } = $props();
  const navigation = useStudioNavigation();
  const { faults } = $derived(test.studio.review);
  const [fault] = $derived(faults);

  function show({ node, path }: Finding): void {
    onleave?.();
    void navigation.reveal(node, path.map(String));
  }
</script>

<p class="small soft">This runs the draft on the server. Nothing is saved or sent.</p>
{#if fault}
  <Banner tone="amber">
    A test needs a draft without problems, and this one has {formatCount(faults.length)}.
    {#snippet actions()}
      <Button onclick={() => show(fault)}>Show the first</Button>
    {/snippet}
  </Banner>
{/if}
<Form submit="Run test" onsubmit={() => test.run()}><TestInputs {test} /></Form>
{#if test.played}<TestOutcome {test} result={test.played.result} />{/if}
