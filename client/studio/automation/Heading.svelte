<!-- @component The bar at the top of a page that shows one thing. -->
<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Snippet } from 'svelte';
  import { labelIn } from '#shared/draft/read';
  import Badge from '../../ui/Badge.svelte';
  import Button from '../../ui/Button.svelte';
  import { useStudioNavigation } from '../navigation';
  import { useStudio } from '../studio.svelte';
  import TestDialog from '../test/TestDialog.svelte';

  interface Props {
    node: string;
    noun: string;
    /** For something inside a type's page, which has the main heading. */
    back?: { label: string; onclick: () => void };
    canTest?: boolean;
    ondelete?: () => void;
    children?: Snippet;
  }

  let { node, noun, back, canTest = false, ondelete, children }: Props = $props();
  const studio = useStudio();
  const navigation = useStudioNavigation();
  let isTesting = $state(false);

  function remove(): void {
    const id = node;
    if (back) back.onclick();
    else navigation.open({});
    studio.draft.remove(id);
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
  {#if canTest}<Button icon={FlaskConical} onclick={() => (isTesting = true)}>Test</Button>{/if}
  {@render children?.()}
  <Button
    variant="quiet"
    icon={Trash}
    aria-label="Delete this {noun.toLowerCase()}"
    onclick={ondelete ?? remove}
  />
</div>
{#if isTesting}<TestDialog {node} onclose={() => (isTesting = false)} />{/if}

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
