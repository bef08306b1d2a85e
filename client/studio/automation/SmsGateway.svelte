<!-- @component The request that sends a text message. It is one of the app's own settings. -->
<script lang="ts">
  import { ROOT } from '#shared/draft/cells';
  import { requestTemplate } from '#shared/model/request-template';
  import type { Surroundings } from '#shared/publish/checker';
  import Switch from '../controls/Switch.svelte';
  import { controlsOf } from '../rules/controls';
  import SchemaForm from '../rules/SchemaForm.svelte';
  import { useStudio } from '../studio.svelte';

  const CONTROLS = controlsOf(requestTemplate);
  const HELP =
    'Docket makes this request for each, with the number in V["to"] and the text in V["body"].';
  const around: Surroundings = { roots: new Set(['V', 'SECRET', 'CLOCK']) };

  const studio = useStudio();
  const isOn = $derived(studio.file.smsGateway !== undefined);
</script>

<section class="card padded stack">
  <div>
    <Switch
      label="Send text messages through a gateway"
      help={HELP}
      checked={isOn}
      onchange={(checked) => studio.draft.set(ROOT, 'smsGateway', checked ? {} : undefined)}
    />
  </div>
  {#if isOn}
    <SchemaForm
      node={ROOT}
      under="smsGateway"
      controls={CONTROLS}
      {around}
      variables={['to', 'body']}
    />
  {/if}
</section>
