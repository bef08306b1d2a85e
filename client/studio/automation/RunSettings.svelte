<!-- @component The priority and Run As of an action, trigger or process. -->
<script lang="ts">
  import { useReplica } from '../../session/live-replica.svelte';
  import NumberSetting from '../controls/NumberSetting.svelte';
  import SelectSetting from '../controls/SelectSetting.svelte';

  let { node }: { node: string } = $props();
  const live = useReplica();
  const options = $derived(
    [...live.paced.people.values()].map((it) => ({ value: it.username, label: it.displayName })),
  );
</script>

<NumberSetting {node} key="priority" label="Priority" help="Higher ones run first." fallback={0} />
<SelectSetting
  {node}
  key="runAs"
  label="Run as"
  help="Rules have the app's authority, or keep within the rights of the user that you choose."
  none="The app itself"
  {options}
/>
