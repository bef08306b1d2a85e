<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { idOf } from '#shared/draft/tree';
  import Button from '../../ui/Button.svelte';
  import Pane from '../controls/Pane.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import { useStudio } from '../studio.svelte';
  import { Monitor } from './monitor.svelte';
  import RequestList from './RequestList.svelte';
  import TriggerForm from './TriggerForm.svelte';
  import TriggerList from './TriggerList.svelte';
  import { addTrigger, triggersOf } from './triggers';

  const studio = useStudio();
  const navigation = useStudioNavigation();
  const monitor = new Monitor();
  const open = $derived(
    triggersOf(studio)
      .map(idOf)
      .find((id) => id === navigation.selected),
  );
</script>

<div class="page">
  <div class="lists stack">
    <div class="cluster spread">
      <h1>SQL triggers</h1>
      <Button icon={Plus} onclick={() => navigation.select(addTrigger(studio))}>
        Add a SQL trigger
      </Button>
    </div>
    <TriggerList {monitor} />
    {#if monitor.overview.triggers.length > 0}<RequestList {monitor} />{/if}
  </div>
  {#if open}
    <Pane title="SQL trigger" onclose={() => navigation.select(undefined)}>
      {#key open}<TriggerForm node={open} />{/key}
    </Pane>
  {/if}
</div>

<style>
  .page {
    --pane-width: 26rem;
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .lists {
    flex: 1;
    grid-auto-rows: max-content;
    min-width: 0;
    padding: var(--space-4) max(var(--space-4), 50% - 36rem);
    overflow-y: auto;
  }
</style>
