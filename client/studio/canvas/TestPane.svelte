<script lang="ts" module>
  const part = new OnDemand(() => import('../test/TestPanel.svelte'));
</script>

<script lang="ts">
  import Deferred from '../controls/Deferred.svelte';
  import { OnDemand } from '../controls/on-demand.svelte';
  import Pane from '../controls/Pane.svelte';
  import type { Test } from '../test/test.svelte';
  import { useDiagram } from './diagram.svelte';

  let { test }: { test: Test } = $props();
  const { navigation } = useDiagram();
</script>

<Pane title="Test {test.label}" onclose={() => navigation.select(test.node)}>
  <Deferred {part} {test} />
</Pane>
