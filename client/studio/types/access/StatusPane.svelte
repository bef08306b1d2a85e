<script lang="ts">
  import Flag from '@lucide/svelte/icons/flag';
  import { labelIn, textsAt } from '#shared/draft/read';
  import { STATUS_COLORS } from '#shared/model/app-file';
  import Button from '../../../ui/Button.svelte';
  import NamesSetting from '../../controls/NamesSetting.svelte';
  import NodePane from '../../controls/NodePane.svelte';
  import SelectSetting from '../../controls/SelectSetting.svelte';
  import type { SettingOption } from '../../controls/setting';
  import { useStudio } from '../../studio.svelte';

  let { node }: { node: string } = $props();
  const studio = useStudio();
  const spot = $derived(studio.file && studio.draft.spotOf(node));
  const replaced = $derived(textsAt(studio.node(node), 'replaces'));

  const option = (name: string): SettingOption => ({ value: name, label: labelIn({ name }) });
</script>

<NodePane {node} title="Status">
  <SelectSetting
    {node}
    key="color"
    label="Colour"
    options={STATUS_COLORS.map(option)}
    fallback="grey"
  />
  {#if replaced.length > 0}
    <NamesSetting
      {node}
      key="replaces"
      label="Takes over from"
      help="Documents in these removed statuses move here."
      options={replaced.map(option)}
    />
  {/if}
  {#if spot?.index}
    <Button icon={Flag} onclick={() => studio.draft.move(node, { ...spot, index: 0 })}>
      Start new documents here
    </Button>
  {:else}
    <p class="soft">New documents start in this status.</p>
  {/if}
</NodePane>
