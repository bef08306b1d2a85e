<!-- @component Test mode for an action, trigger or process. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { useReplica } from '../../session/live-replica.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import { useStudio } from '../studio.svelte';
  import { Test } from './test.svelte';
  import TestPanel from './TestPanel.svelte';

  let { node, onclose }: { node: string; onclose: () => void } = $props();
  const test = new Test(
    useStudio(),
    useReplica(),
    untrack(() => node),
  );
</script>

<Dialog title="Test {test.label}" {onclose}><TestPanel {test} /></Dialog>
