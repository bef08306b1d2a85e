<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import DatabaseZap from '@lucide/svelte/icons/database-zap';
  import Files from '@lucide/svelte/icons/files';
  import History from '@lucide/svelte/icons/history';
  import House from '@lucide/svelte/icons/house';
  import Plus from '@lucide/svelte/icons/plus';
  import Settings from '@lucide/svelte/icons/settings-2';
  import { ROOT } from '#shared/draft/cells';
  import { labelIn, objectsAt } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import Button from '../ui/Button.svelte';
  import type { Icon } from '../ui/icon';
  import { addTo } from './automation/list-kind';
  import { PAGES, type ListPage } from './automation/pages';
  import Peers from './controls/Peers.svelte';
  import { useStudioNavigation } from './navigation.svelte';
  import { useStudio } from './studio.svelte';
  import NewTypeDialog from './types/NewTypeDialog.svelte';
  import { SQL_TRIGGERS_PAGE, studioPath, VERSIONS_PAGE, viewOfType, type View } from './views';

  const studio = useStudio();
  const navigation = useStudioNavigation();
  const faulty = $derived(
    new Set(studio.review.faults.map(({ node }) => navigation.viewOf(node).page)),
  );
  let isAddingType = $state(false);

  const add = (page: ListPage): void => navigation.open({ page: addTo(studio.draft, page) });
</script>

{#snippet link(view: View, label: string, Glyph: Icon)}
  <a href={studioPath(view)} aria-current={navigation.page === view.page ? 'page' : undefined}>
    <Glyph size={20} />
    <span class="truncate">{label}</span>
    {#if view.page && faulty.has(view.page)}<i role="img" aria-label="Has problems"></i>{/if}
    {#if view.page}<Peers node={view.page} />{/if}
  </a>
{/snippet}

{#snippet heading(plural: string, one: string, onclick: () => void, page?: string)}
  <div class="heading small">
    {#if page}
      <a href={studioPath({ page })} aria-current={navigation.page === page ? 'page' : undefined}>
        {plural}
        <ChevronRight size={16} />
      </a>
    {:else}
      {plural}
    {/if}
    <Button variant="quiet" icon={Plus} aria-label="New {one.toLowerCase()}" {onclick} />
  </div>
{/snippet}

<nav aria-label="Studio">
  {@render link({}, 'Overview', House)}
  {@render heading('Types', 'Type', () => (isAddingType = true))}
  {#each objectsAt(studio.file, 'types') as type (idOf(type))}
    {@render link(viewOfType(type), labelIn(type), Files)}
  {/each}
  {#each PAGES as page (page.key)}
    {@render heading(page.pluralLabel, page.label, () => add(page), page.listing && page.key)}
    {#each objectsAt(studio.file, page.key) as item (idOf(item))}
      {@render link({ page: idOf(item) }, labelIn(item), page.icon)}
    {/each}
  {/each}
  {@render link({ page: SQL_TRIGGERS_PAGE }, 'SQL triggers', DatabaseZap)}
  <div class="end">
    {@render link({ page: ROOT }, 'App settings', Settings)}
    {@render link({ page: VERSIONS_PAGE }, 'Versions', History)}
  </div>
</nav>

{#if isAddingType}<NewTypeDialog onclose={() => (isAddingType = false)} />{/if}

<style>
  nav {
    --focus: var(--marker);
    display: flex;
    flex: none;
    flex-direction: column;
    width: 14.5rem;
    padding: var(--space-2);
    overflow-y: auto;
    border-top: 1px solid var(--frame-raised);
    background: var(--frame);
    color: var(--on-frame-soft);
  }
  a,
  .heading {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-2);
    min-height: var(--touch);
    padding-left: var(--space-3);
  }
  .heading {
    justify-content: space-between;
  }
  a {
    padding-right: var(--space-3);
    border-radius: var(--radius);
    outline-offset: -3px;
    color: var(--on-frame);
    font-weight: 600;
    text-decoration: none;
  }
  .heading a {
    flex: 1;
    margin-left: calc(-1 * var(--space-3));
    color: inherit;
    font-weight: inherit;
  }
  a:hover,
  a[aria-current] {
    background: var(--frame-raised);
  }
  a[aria-current] :global(svg) {
    color: var(--marker);
  }
  span {
    flex: 1;
  }
  i {
    flex: none;
    width: var(--space-2);
    height: var(--space-2);
    border-radius: 50%;
    background: #ffb8af;
  }
  .end {
    margin-top: auto;
    padding-top: var(--space-2);
    border-top: 1px solid var(--frame-raised);
  }
</style>
