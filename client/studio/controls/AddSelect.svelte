<!-- @component Adds one of `options` to a list, and is then ready for the next. -->
<script lang="ts">
  import type { Control } from '../../ui/Labelled.svelte';
  import type { SettingOption } from './setting';

  interface Props {
    /** Without it, the prompt names the control. */
    control?: Control;
    prompt: string;
    options: readonly SettingOption[];
    onadd: (value: string) => void;
  }

  let { control, prompt, options, onadd }: Props = $props();

  function onchange({ currentTarget }: { currentTarget: HTMLSelectElement }): void {
    const { value } = currentTarget;
    currentTarget.value = '';
    onadd(value);
  }
</script>

<select {...control} aria-label={control ? undefined : prompt} {onchange}>
  <option value="">{prompt}</option>
  {#each options as { value, label }, index (index)}<option {value}>{label}</option>{/each}
</select>
