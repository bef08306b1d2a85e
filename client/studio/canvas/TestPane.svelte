<script lang="ts">
  import Pane from '../controls/Pane.svelte';
  import type { Test } from '../test/test.svelte';
  import TestPanel from '../test/TestPanel.svelte';
  import { useBoard } from './board.svelte';

  let { test }: { test: Test } = $props();
  const { navigation } = useBoard();
</script>

<Pane title="Test {test.label}" onclose={() => navigation.select(test.node)}>
  <TestPanel {test} />
</Pane>
