<!-- @component What the pane of a status holds below its name, on the canvas and beside the matrix. -->
<script lang="ts">
  import Flag from '@lucide/svelte/icons/flag';
  import { textAt, textsAt } from '#shared/draft/read';
  import { STATUS_COLORS } from '#shared/model/app-file';
  import { labelOf } from '#shared/model/names';
  import Badge from '../../ui/Badge.svelte';
  import Button from '../../ui/Button.svelte';
  import NamesSetting from '../controls/NamesSetting.svelte';
  import { settingId } from '../controls/setting';
  import { useStudio } from '../studio.svelte';

  const COLOR_LABELS = {
    grey: 'Grey',
    blue: 'Blue',
    amber: 'Amber',
    green: 'Green',
    red: 'Red',
    purple: 'Purple',
  };

  let { node }: { node: string } = $props();
  const studio = useStudio();
  const { draft } = studio;
  const spot = $derived(studio.file && draft.spotOf(node));
  const current = $derived(textAt(studio.node(node), 'color') || 'grey');
  const replaced = $derived(textsAt(studio.node(node), 'replaces'));

  function makeFirst(): void {
    if (spot) studio.edit(() => draft.move(node, { ...spot, index: 0 }));
  }
</script>

<fieldset data-setting={settingId(node, 'color')}>
  <legend>Colour</legend>
  {#each STATUS_COLORS as color (color)}
    <label class="option">
      <input
        type="radio"
        name="color"
        checked={current === color}
        onchange={() => draft.set(node, 'color', color === 'grey' ? undefined : color)}
      />
      <Badge tone={color}>{COLOR_LABELS[color]}</Badge>
    </label>
  {/each}
</fieldset>
{#if replaced.length > 0}
  <NamesSetting
    {node}
    key="replaces"
    label="Takes over from"
    help="Documents in these removed statuses move here."
    options={replaced.map((name) => ({ value: name, label: labelOf({ name }) }))}
  />
{/if}
{#if spot?.index}
  <Button icon={Flag} onclick={makeFirst}>Start new documents here</Button>
{:else}
  <p class="soft">New documents start in this status.</p>
{/if}

<style>
  fieldset {
    display: grid;
    grid-template-columns: 1fr 1fr;
  }
</style>
