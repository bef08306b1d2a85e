<script lang="ts">
  import { nameIn } from '#shared/draft/read';
  import Copyable from '../../ui/Copyable.svelte';
  import TextSetting from '../controls/TextSetting.svelte';
  import { useStudio } from '../studio.svelte';
  import SecretSetting from './SecretSetting.svelte';
  import Sheet from './Sheet.svelte';

  let { node }: { node: string } = $props();
  const studio = useStudio();
</script>

<Sheet {node} noun="Webhook">
  <Copyable
    label="Address"
    help="Once this is published, the other system posts JSON here, signed as in Standard Webhooks."
    value="{location.origin}/api/webhooks/{nameIn(studio.node(node))}"
  />
  <TextSetting
    {node}
    key="eventType"
    label="Event type"
    help="Each request starts the event actions that listen for this, with its body as the event."
  />
  <SecretSetting {node} />
</Sheet>
