<!-- @component The bar at the top of a page that shows one thing. -->
<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import ListTree from '@lucide/svelte/icons/list-tree';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Snippet } from 'svelte';
  import { labelIn } from '#shared/draft/read';
  import { removeNode } from '#shared/draft/references';
  import { useReplica } from '../../session/live-replica.svelte';
  import Badge from '../../ui/Badge.svelte';
  import Button from '../../ui/Button.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import { useStudio } from '../studio.svelte';
  import { Test } from '../test/test.svelte';
  import TestPanel from '../test/TestPanel.svelte';

  interface Props {
    node: string;
    noun: string;
    /** For something inside a type's page, which has the main heading. */
    back?: { label: string; onclick: () => void };
    canTest?: boolean;
    /** The latest, kept so that it can be run again after the rules have been mended. */
    test?: Test;
    ondelete?: () => void;
    children?: Snippet;
  }

  let {
    node,
    noun,
    back,
    canTest = false,
    test = $bindable(),
    ondelete,
    children,
  }: Props = $props();
  const studio = useStudio();
  const navigation = useStudioNavigation();
  const live = useReplica();
  let isTesting = $state(false);

  function openTest(): void {
    test ??= new Test(studio, live, node);
    test.refresh();
    isTesting = true;
  }

  function closeTest(): void {
    isTesting = false;
    if (test) test.played = undefined;
  }

  function remove(): void {
    const id = node;
    if (back) back.onclick();
    else navigation.open({});
    removeNode(studio.draft, id);
  }
</script>

<div class="heading cluster">
  {#if back}<Button icon={ArrowLeft} aria-label={back.label} onclick={back.onclick} />{/if}
  <div class="title cluster">
    <svelte:element this={back ? 'h2' : 'h1'} class="truncate">
      {labelIn(studio.node(node))}
    </svelte:element>
    <Badge>{noun}</Badge>
  </div>
  <div class="cluster">
    {#if canTest}<Button icon={FlaskConical} onclick={openTest}>Test</Button>{/if}
    {@render children?.()}
    <Button
      variant="quiet"
      icon={Trash}
      aria-label="Delete this {noun.toLowerCase()}"
      onclick={ondelete ?? remove}
    />
  </div>
</div>
{#if isTesting && test}
  <Dialog title="Test {test.label}" onclose={closeTest}>
    <TestPanel {test} onleave={closeTest} />
    {#if test.played && test.trace?.steps.length && test.kind !== 'source'}
      <Button icon={ListTree} onclick={closeTest}>Show it on the tree</Button>
    {/if}
  </Dialog>
{/if}

<style>
  .heading {
    padding: var(--space-2) var(--space-4);
    border-bottom: var(--border);
  }
  .title {
    flex: 1 1 12rem;
    flex-wrap: nowrap;
    min-width: 0;
  }
</style>
