<!-- @component The editor of any tree of rules: the tree, the library and a rule's settings. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { labelIn, type Key } from '#shared/draft/read';
  import type { TraceRecord } from '#shared/engine/trace';
  import { meaningOf } from '#shared/model/pipeline';
  import type { Tree } from '#shared/publish/check-rules';
  import { translate } from '../../language/translate.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import { useStudio } from '../studio.svelte';
  import Branches from './Branches.svelte';
  import { branchAt } from './branches';
  import { keysOf } from './commands';
  import { Editing, provideEditing } from './editing.svelte';
  import Library from './Library.svelte';
  import NameDialog from './NameDialog.svelte';
  import RuleSettings from './RuleSettings.svelte';
  import { stepsByRule } from './traced';

  interface Props {
    node: string;
    list?: Key;
    tree: Tree;
    /** What is selected while no rule is, if not the node itself. */
    unselected?: string;
    /** Of a test, to show what became of each rule. */
    trace?: TraceRecord;
    /** Shown above the rules: what starts them. */
    children?: Snippet;
  }

  let { node, list = 'rules', tree, unselected = node, trace, children }: Props = $props();
  const studio = useStudio();
  const editing = provideEditing(
    new Editing(studio, useStudioNavigation(), () => ({ node, list, tree, unselected })),
  );
  const { drag } = editing;
  const { point } = $derived(drag.pointer);
  const owner = $derived(studio.node(node));
  const root = $derived(owner && branchAt(owner, list));
  const steps = $derived(stepsByRule(studio.file, root?.rules ?? [], trace, tree.event));
  const selected = $derived(editing.selected);

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const step = { Up: -1, Down: 1 }[keysOf(event)];
    const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-stop]')];
    const index = stops.indexOf(event.target as HTMLElement);
    if (!step || index < 0) return;
    stops[index + step]?.focus();
    event.preventDefault();
  }
</script>

<div class="frame" bind:this={editing.element}>
  <div class={['editor', { editing: selected }]}>
    <div class="tree" bind:this={drag.scroller}>
      {@render children?.()}
      {#if root}
        {#if tree.event}
          <div class="root">
            <h2>{tree.event}</h2>
            <p class="small soft">{translate(meaningOf(tree.event))}</p>
          </div>
        {:else}
          <p class="root small soft">Rules of {labelIn(owner)}, from top to bottom</p>
        {/if}
        <div class="rules" role="presentation" {onkeydown}><Branches {root} {steps} /></div>
        <p
          class="rest small soft"
          {@attach drag.target({ parent: node, list, index: root.rules.length })}
        >
          {#if root.rules.length === 0}Drag a rule here from the library, or tap one to add it.{/if}
        </p>
      {/if}
    </div>
    <div class="library"><Library /></div>
    {#if selected}
      {#key selected}<RuleSettings node={selected} />{/key}
    {/if}
  </div>
</div>
{#if editing.naming}<NameDialog node={editing.naming} />{/if}
{#if drag.dragged && point}
  <div class="ghost card truncate" style:translate="{point.x + 12}px {point.y + 12}px">
    {drag.dragged.label}
  </div>
{/if}

<style>
  .frame {
    flex: 1;
    min-width: 0;
    height: 100%;
    min-height: 0;
    container: rule-tree / inline-size;
  }
  .editor {
    --pane-width: 26rem;
    position: relative;
    display: flex;
    height: 100%;
  }
  .tree {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
    padding: var(--space-4) max(var(--space-4), 50% - 36rem) 0;
    overflow-y: auto;
    background: var(--paper);
  }
  .root {
    margin-bottom: var(--space-2);
  }
  p.root {
    font-weight: 650;
  }
  .rules {
    user-select: none;
  }
  .rest {
    flex: 1 0 4rem;
    padding-top: var(--space-4);
    text-align: center;
  }
  .library {
    flex: 0 0 17rem;
    min-width: 0;
    min-height: 0;
    border-left: var(--border);
  }
  /* Where three columns do not fit, the settings take the library's place. */
  @container rule-tree (width < 74.5rem) {
    .editing .library {
      display: none;
    }
  }
  @container rule-tree (width < 36rem) {
    .editor {
      flex-direction: column;
    }
    .library {
      flex-basis: 40%;
      border-top: var(--border);
      border-left: 0;
    }
  }
  .ghost {
    position: fixed;
    z-index: 100;
    inset: 0 auto auto 0;
    max-width: 18rem;
    padding: var(--space-2) var(--space-3);
    box-shadow: var(--shadow);
    font-weight: 650;
    pointer-events: none;
  }
</style>
