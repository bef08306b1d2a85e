<!-- @component The control for a setting of one field type, chosen by the setting's schema. -->
<script lang="ts">
  import * as z from 'zod';
  import { labelOf } from '#shared/model/names';
  import { roles, unwrapped } from '#shared/model/settings';
  import { settingLabel } from '#shared/publish/wording';
  import { translate } from '../../../language/translate.svelte';
  import Banner from '../../../ui/Banner.svelte';
  import NumberSetting from '../../controls/NumberSetting.svelte';
  import { optionsIn, userGroupOptions } from '../../controls/options';
  import SelectSetting from '../../controls/SelectSetting.svelte';
  import SwitchSetting from '../../controls/SwitchSetting.svelte';
  import TextSetting from '../../controls/TextSetting.svelte';
  import { useStudio } from '../../studio.svelte';
  import OptionsSetting from './OptionsSetting.svelte';

  let { node, key, schema }: { node: string; key: string; schema: z.ZodType } = $props();
  const studio = useStudio();
  const inner = $derived(unwrapped(schema));
  const role = $derived(roles.get(inner)?.role);
  const fallback = $derived(schema.safeParse(undefined).data);
  const setting = $derived({
    node,
    key,
    label: translate(settingLabel('fields', key)),
    help: translate(schema.description),
  });
</script>

{#if key === 'options'}
  <OptionsSetting {node} />
{:else if key === 'fields'}
  {#if studio.faultsAt(node, key).length > 0}
    <Banner>Give the lines their first column with “Add column” in the list.</Banner>
  {/if}
{:else if role === 'type'}
  <SelectSetting {...setting} options={optionsIn(studio.file, 'types')} none="Choose a type" />
{:else if role === 'userGroup'}
  <SelectSetting
    {...setting}
    help="A user group. Add those under App settings."
    options={userGroupOptions(studio.file)}
    none="Anyone"
  />
{:else if inner instanceof z.ZodEnum}
  <SelectSetting
    {...setting}
    options={inner.options
      .map(String)
      .map((name) => ({ value: name, label: translate(labelOf({ name })) }))}
    fallback={fallback as string | undefined}
  />
{:else if inner instanceof z.ZodNumber}
  <NumberSetting {...setting} fallback={fallback as number | undefined} />
{:else if inner instanceof z.ZodBoolean}
  <SwitchSetting {...setting} fallback={fallback === true} />
{:else}
  <TextSetting {...setting} />
{/if}
