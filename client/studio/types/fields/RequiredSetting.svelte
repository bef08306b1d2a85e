<!-- @component Never, always, or on a condition. All three are one expression in the draft. -->
<script lang="ts">
  import { textAt } from '#shared/draft/read';
  import type { Surroundings } from '#shared/publish/checker';
  import Labelled from '../../../ui/Labelled.svelte';
  import Segmented from '../../../ui/Segmented.svelte';
  import ExpressionSetting from '../../editors/ExpressionSetting.svelte';
  import { useStudio } from '../../studio.svelte';

  const options = [
    { name: 'false', label: 'No' },
    { name: 'true', label: 'Yes' },
    { name: 'when', label: 'When…' },
  ];

  let { node, around }: { node: string; around: Surroundings } = $props();
  const studio = useStudio();
  const source = $derived(textAt(studio.node(node), 'required') || 'false');
  /** Keeps the condition's box there while it is still empty. */
  let wantsCondition = $state(false);
  const mode = $derived(wantsCondition || !['true', 'false'].includes(source) ? 'when' : source);

  function choose(next: string | null): void {
    wantsCondition = next === 'when';
    studio.draft.set(node, 'required', next === 'true' || undefined);
  }
</script>

<Labelled label="Required">
  {#snippet children(control)}
    <Segmented {control} {options} value={mode} onchange={choose} />
  {/snippet}
</Labelled>
{#if mode === 'when'}
  <div onfocusin={() => (wantsCondition = true)}>
    <ExpressionSetting {node} key="required" label="Required when" {around} expected="boolean" />
  </div>
{/if}
