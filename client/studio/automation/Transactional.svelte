<script lang="ts">
  import SwitchSetting from '../controls/SwitchSetting.svelte';

  let { node }: { node: string } = $props();
</script>

<SwitchSetting
  {node}
  key="transactional"
  label="Transactional"
  help="If a rule fails, what earlier rules wrote is undone."
  fallback
/>
