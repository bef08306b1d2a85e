<!-- @component A list of short texts that are typed in. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { textsAt } from '#shared/draft/read';
  import Button from '../../ui/Button.svelte';
  import { useStudio } from '../studio.svelte';
  import AddText from './AddText.svelte';
  import Group from './Group.svelte';
  import { problemAt, settingId, type SettingProps } from './setting';

  interface Props extends SettingProps {
    /** A noun in lower case. */
    what: string;
    /** Makes what was typed fit for the list. */
    tidy?: (typed: string, texts: readonly string[]) => string;
  }

  let { node, key, label, help, what, tidy }: Props = $props();
  const studio = useStudio();
  const texts = $derived(textsAt(studio.node(node), key));

  const write = (list: string[]): void => studio.draft.set(node, key, list);

  function add(typed: string): void {
    const added = tidy?.(typed, texts) ?? typed;
    if (!texts.includes(added)) write([...texts, added]);
  }
</script>

<Group {label} {help} setting={settingId(node, key)} problem={problemAt(studio, node, key)}>
  <div class="cluster">
    {#each new Set(texts) as each (each)}
      <Button
        icon={X}
        aria-label="Remove {each}"
        onclick={() => write(texts.filter((it) => it !== each))}
      >
        {each}
      </Button>
    {/each}
  </div>
  <AddText {what} onadd={add} />
</Group>
