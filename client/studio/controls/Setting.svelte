<!-- @component The label, help and fault around a control that edits the draft. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Labelled, { type Control } from '../../ui/Labelled.svelte';
  import { useStudio } from '../studio.svelte';
  import { problemAt, settingId, type SettingProps } from './setting';

  interface Props extends SettingProps {
    /** Shown instead of the draft's own fault. */
    problem?: string;
    children: Snippet<[Control]>;
  }

  let { node, key, label, help, problem, children }: Props = $props();
  const studio = useStudio();
</script>

<div data-setting={settingId(node, key)}>
  <Labelled {label} {help} problem={problem ?? problemAt(studio, node, key)} {children} />
</div>
