<script lang="ts">
  import { valueAt } from '#shared/draft/read';
  import { useStudio } from '../studio.svelte';
  import { problemAt, settingId, type SettingProps } from './setting';
  import Switch from './Switch.svelte';

  /** `fallback` is what holds while the draft says nothing. */
  let {
    node,
    key,
    label,
    help,
    fallback = false,
  }: SettingProps & { fallback?: boolean } = $props();
  const studio = useStudio();
</script>

<div data-setting={settingId(node, key)}>
  <Switch
    {label}
    {help}
    problem={problemAt(studio, node, key)}
    checked={(valueAt(studio.node(node), key) ?? fallback) === true}
    onchange={(isOn) => studio.draft.set(node, key, isOn === fallback ? undefined : isOn)}
  />
</div>
