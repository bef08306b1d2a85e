<script lang="ts">
  import ScriptSetting from '../editors/ScriptSetting.svelte';
  import ParametersSetting from './ParametersSetting.svelte';
  import Sheet from './Sheet.svelte';

  let { node }: { node: string } = $props();
</script>

<Sheet {node} noun="Script">
  <ParametersSetting
    {node}
    help="A Run Script rule fills these in, and the code reads them as docket.parameters."
  />
  <ScriptSetting
    {node}
    key="code"
    label="Code"
    lines={14}
    help="The body of an async function, in JavaScript. Type docket. to see what it can do."
  />
</Sheet>
