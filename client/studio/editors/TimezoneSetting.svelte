<script lang="ts">
  import { textAt } from '#shared/draft/read';
  import Picker, { type Option } from '../../ui/Picker.svelte';
  import Setting from '../controls/Setting.svelte';
  import { useStudio } from '../studio.svelte';

  const ZONES = [...new Set(['UTC', ...Intl.supportedValuesOf('timeZone')])];

  let { node }: { node: string } = $props();
  const studio = useStudio();
  const app = $derived(studio.review.app);
  const ownZone = $derived(textAt(studio.node(node), 'timezone'));

  function findZones(query: string, limit: number): Option[] {
    const options = ZONES.map((value) => ({ value, label: value.replaceAll('_', ' ') }));
    const typed = query.toLowerCase().replaceAll('_', ' ');
    return options.filter(({ label }) => label.toLowerCase().includes(typed)).slice(0, limit);
  }
</script>

<Setting
  {node}
  key="timezone"
  label="Time zone"
  help={ownZone ? undefined : `It is ${app.timezone} unless you choose another.`}
>
  {#snippet children(control)}
    <Picker
      {control}
      picked={ownZone}
      search={findZones}
      onchange={(zone) => studio.draft.set(node, 'timezone', zone ?? undefined)}
    />
  {/snippet}
</Setting>
