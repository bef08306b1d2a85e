<script lang="ts">
  import { SvelteFlowProvider } from '@xyflow/svelte';
  import Workflow from './Workflow.svelte';

  let { type }: { type: string } = $props();
</script>

{#key type}
  <SvelteFlowProvider><Workflow {type} /></SvelteFlowProvider>
{/key}
