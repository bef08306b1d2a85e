<!-- @component The secret of a webhook, chosen from those that the server has. -->
<script lang="ts">
  import { session } from '../../session/session.svelte';
  import SelectSetting from '../controls/SelectSetting.svelte';
  import TextSetting from '../controls/TextSetting.svelte';

  let { node }: { node: string } = $props();
  const listing = session.request<{ secrets: { name: string }[] }>('/secrets');
  const setting = $derived({
    node,
    key: 'secret',
    label: 'Secret',
    help: 'The secret with which the sender signs. Secrets are added under Admin.',
  });
</script>

{#await listing then { secrets }}
  <SelectSetting
    {...setting}
    options={secrets.map(({ name }) => ({ value: name, label: name }))}
    none={secrets.length > 0 ? 'Choose a secret' : 'There are no secrets yet'}
  />
{:catch}
  <TextSetting {...setting} help="The secrets cannot be listed now, so type the name of one." />
{/await}
