<script lang="ts">
  import { name } from '#shared/model/name-schemas';
  import { freeName } from '../controls/rename';
  import TextsSetting from '../controls/TextsSetting.svelte';

  let { node, help }: { node: string; help: string } = $props();

  function tidy(typed: string, names: readonly string[]): string {
    return name.safeParse(typed).data ?? freeName(names, typed);
  }
</script>

<TextsSetting {node} key="parameters" label="Parameters" {help} what="parameter" {tidy} />
