<!-- @component A list of rules, and within each rule its own lists. -->
<script lang="ts">
  import ClipboardPaste from '@lucide/svelte/icons/clipboard-paste';
  import Plus from '@lucide/svelte/icons/plus';
  import type { Spot } from '#shared/draft/draft';
  import { idOf } from '#shared/draft/tree';
  import type { TraceStep } from '#shared/engine/trace';
  import Button from '../../ui/Button.svelte';
  import { usedBy } from '../nodes';
  import { branchAt, branchesOf, isSameList, type Branch } from './branches';
  import { useEditing } from './editing.svelte';
  import RuleCard from './RuleCard.svelte';
  import { readable } from './sentence';

  let { root, steps }: { root: Branch; steps: ReadonlyMap<string, TraceStep> } = $props();
  const editing = useEditing();
  const { studio, drag } = editing;

  const spotIn = ({ parent, list }: Branch, index: number): Required<Spot> => ({
    parent,
    list,
    index,
  });
  const isAimedAt = (spot: Spot): boolean =>
    !!drag.spot && isSameList(drag.spot, spot) && drag.spot.index === spot.index;

  function aim({ parent, list }: Branch): void {
    editing.select(undefined);
    editing.target = { parent, list };
    void editing.focus('[type="search"]');
  }
</script>

<!-- Named rules open only one level deep, because they may use each other in a circle. -->
{#snippet rulesOf(branch: Branch, isShared: boolean)}
  {const end = $derived(spotIn(branch, branch.rules.length))}
  {const isTarget = $derived(!!editing.target && isSameList(editing.target, end))}
  <ol aria-label={branch === root ? 'Rules' : branch.label || 'Inner rules'}>
    {#each branch.rules as rule, index (idOf(rule))}
      {const used = $derived(isShared ? undefined : usedBy(studio.file, rule))}
      {const inner = $derived(
        used ? [branchAt(used, 'rules', 'Shared with every use')] : branchesOf(rule),
      )}
      {const below = $derived(inner[0] ? spotIn(inner[0], 0) : spotIn(branch, index + 1))}
      <li data-dragged={drag.dragged?.id === idOf(rule) ? '' : undefined}>
        <div
          class={['row', { aimed: isAimedAt(spotIn(branch, index)) }]}
          {@attach drag.target(spotIn(branch, index), below)}
        >
          <RuleCard {rule} step={steps.get(idOf(rule))} />
        </div>
        {#each inner as each ([each.parent, each.list].join())}
          <div class={['branch', { shared: used }]}>
            {#if each.label}
              <p class="truncate small soft" {@attach drag.target(spotIn(each, 0))}>
                {readable(each.label, editing.subject().tree.type)}
              </p>
            {/if}
            {@render rulesOf(each, isShared || !!used)}
          </div>
        {/each}
      </li>
    {/each}
    <li class={['row end', { aimed: isAimedAt(end) }]} {@attach drag.target(end)}>
      <button
        type="button"
        class={['add small', { empty: branch.rules.length === 0 }]}
        data-stop
        aria-current={isTarget}
        onclick={() => aim(branch)}
      >
        <Plus size={16} />
        {isTarget ? 'Choose a rule from the library' : 'Add rule'}
      </button>
      {#if editing.canPaste}
        <Button
          variant="quiet"
          icon={ClipboardPaste}
          aria-label="Paste here"
          onclick={() => editing.paste(end)}
        />
      {/if}
    </li>
  </ol>
{/snippet}

{@render rulesOf(root, false)}

<style>
  .row {
    position: relative;
    padding: 0.1875rem 0;
  }
  .aimed::before {
    position: absolute;
    inset: -2px 0 auto;
    height: 4px;
    border-radius: 2px;
    background: var(--focus);
    content: '';
  }
  [data-dragged] {
    opacity: 0.4;
  }
  .branch {
    margin-left: 1.375rem;
    padding-left: var(--space-3);
    border-left: 2px solid var(--rule);
  }
  .shared {
    border-color: var(--purple);
  }
  p {
    padding-top: var(--space-1);
    font-weight: 650;
  }
  .end {
    display: flex;
    color: var(--ink-soft);
  }
  .add {
    display: flex;
    flex: 1;
    align-items: center;
    gap: var(--space-2);
    min-height: var(--touch);
    padding: 0 var(--space-3);
    border: 1px dashed transparent;
    border-radius: var(--radius-l);
    text-align: left;
  }
  .empty,
  .add:hover {
    border-color: var(--edge);
  }
  .add[aria-current='true'] {
    border-color: var(--accent);
    background: var(--accent-wash);
    color: var(--ink);
  }
</style>
