<!-- @component Adds one of `options` to a list, and is then ready for the next. -->
<script lang="ts">
  import type { Control } from '../../ui/Labelled.svelte';
  import type { SettingOption } from './setting';

  interface Props {
    control?: Control;
    prompt: string;
    /** Its name, where no `control` gives it one. */
    label?: string;
    options: readonly SettingOption[];
    onadd: (value: string) => void;
  }

  let { control, prompt, label = prompt, options, onadd }: Props = $props();

  function onchange({ currentTarget }: { currentTarget: HTMLSelectElement }): void {
    const { value } = currentTarget;
    currentTarget.value = '';
    onadd(value);
  }
</script>

<select {...control} aria-label={control ? undefined : label} {onchange}>
  <option value="">{prompt}</option>
  {#each options as option, index (index)}
    <option value={option.value}>{option.label}</option>
  {/each}
</select>
