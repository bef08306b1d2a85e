<!-- @component A name in another database: picked from its schema, or typed while that is out of reach. -->
<script lang="ts">
  import SelectSetting from '../controls/SelectSetting.svelte';
  import type { SettingOption, SettingProps } from '../controls/setting';
  import TextSetting from '../controls/TextSetting.svelte';

  interface Props extends SettingProps {
    names: readonly string[] | undefined;
    none: string;
    more?: readonly SettingOption[];
  }

  let { names, none, more = [], ...setting }: Props = $props();
</script>

{#if names}
  <SelectSetting
    {...setting}
    {none}
    options={[...names.map((value) => ({ value, label: value })), ...more]}
  />
{:else}
  <TextSetting {...setting} />
{/if}
