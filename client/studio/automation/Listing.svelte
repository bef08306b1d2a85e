<!-- @component A page that lists one of the app's own lists, and adds to it. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import type { Snippet } from 'svelte';
  import type { JsonObject } from '#shared/draft/cells';
  import { labelIn, objectsAt, textAt } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import { plural } from '../../language/language';
  import Badge from '../../ui/Badge.svelte';
  import Button from '../../ui/Button.svelte';
  import Empty from '../../ui/Empty.svelte';
  import Page from '../../ui/Page.svelte';
  import Peers from '../controls/Peers.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import { useStudio } from '../studio.svelte';
  import { studioPath } from '../views';
  import { addTo, type ListKind } from './list-kind';

  interface Props {
    kind: ListKind;
    purpose: string;
    /** What the button that adds one says, and the heading while there are none. */
    adding: string;
    empty: string;
    detail: (item: JsonObject) => string;
    aside?: Snippet<[JsonObject]>;
  }

  let { kind, purpose, adding, empty, detail, aside }: Props = $props();
  const studio = useStudio();
  const navigation = useStudioNavigation();
  const items = $derived(objectsAt(studio.file, kind.key));
  const faulty = $derived(studio.review.faults.map(({ node }) => studio.draft.lineOf(node)[1]));

  const add = (): void => navigation.open({ page: addTo(studio.draft, kind) });
</script>

{#snippet adder()}<Button variant="primary" icon={Plus} onclick={add}>{adding}</Button>{/snippet}

<Page title={kind.pluralLabel} actions={items.length > 0 ? adder : undefined}>
  {#if items.length === 0}
    <Empty icon={kind.icon} title={empty} text={purpose}>{@render adder()}</Empty>
  {:else}
    <p class="soft">{purpose}</p>
    <ul class="card ruled" aria-label={kind.pluralLabel}>
      {#each items as item (idOf(item))}
        {const faults = $derived(faulty.filter((id) => id === idOf(item)).length)}
        <li>
          <a class="cluster" href={studioPath({ page: idOf(item) })}>
            <span class="text">
              <strong>{labelIn(item)}</strong>
              {#if item.description}<span>{textAt(item, 'description')}</span>{/if}
              <span class="small soft">{detail(item)}</span>
            </span>
            <Peers node={idOf(item)} />
            {#if faults > 0}
              <Badge tone="red">
                {plural(faults, '# problem', '# problems')}
              </Badge>
            {/if}
            {@render aside?.(item)}
          </a>
        </li>
      {/each}
    </ul>
  {/if}
</Page>

<style>
  ul {
    overflow: hidden;
  }
  a {
    padding: var(--space-3) var(--space-4);
    outline-offset: -3px;
    color: inherit;
    text-decoration: none;
  }
  a:hover {
    background: var(--paper);
  }
  .text {
    display: grid;
    flex: 1 1 16rem;
    min-width: 0;
  }
</style>
