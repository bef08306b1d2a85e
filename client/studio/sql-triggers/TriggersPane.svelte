<!-- @component Beside a process's rules: its SQL triggers and their requests, or one set-up. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { labelIn } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import Button from '../../ui/Button.svelte';
  import Chips from '../../ui/Chips.svelte';
  import Pane from '../controls/Pane.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import { useStudio } from '../studio.svelte';
  import { SQL_TRIGGERS_PAGE } from '../views';
  import { Monitor } from './monitor.svelte';
  import RequestList from './RequestList.svelte';
  import TriggerForm from './TriggerForm.svelte';
  import TriggerList from './TriggerList.svelte';
  import { addTrigger, triggersOf } from './triggers';

  let { process }: { process: string } = $props();
  const studio = useStudio();
  const navigation = useStudioNavigation();
  const monitor = new Monitor();
  const triggers = $derived(triggersOf(studio, process));
  const open = $derived(triggers.map(idOf).find((id) => id === navigation.selected));
  const chips = $derived(triggers.map((it) => ({ name: idOf(it), label: labelIn(it) })));

  const show = (id: string | undefined): void => navigation.select(id ?? SQL_TRIGGERS_PAGE);

  function remove(id: string): void {
    show(undefined);
    studio.draft.remove(id);
  }
</script>

<Pane title="SQL triggers" onclose={() => navigation.select(undefined)}>
  {#snippet actions()}
    {#if open}
      <Button
        variant="quiet"
        icon={Trash}
        aria-label="Delete this SQL trigger"
        onclick={() => remove(open)}
      />
    {/if}
    <Button
      icon={Plus}
      aria-label="Add a SQL trigger"
      onclick={() => show(addTrigger(studio, process))}
    />
  {/snippet}
  {#if open}
    <div>
      <Chips label="Set-ups" chips={[{ label: 'All' }, ...chips]} bind:value={() => open, show} />
    </div>
    {#key open}<TriggerForm node={open} hasProcess />{/key}
  {:else}
    <TriggerList {monitor} {process} />
    {#if monitor.overview.triggers.some((it) => it.process === process)}
      <RequestList {monitor} {process} />
    {/if}
  {/if}
</Pane>
