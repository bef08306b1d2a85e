<!-- @component The rules that can run in this place, to drag into the tree or add with a tap. -->
<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Spot } from '#shared/draft/draft';
  import Button from '../../ui/Button.svelte';
  import SearchField from '../../ui/SearchField.svelte';
  import { useEditing } from './editing.svelte';
  import { entriesFor, LOCAL, type Entry } from './entries';
  import Glyph from './Glyph.svelte';
  import { LOOKS, shelfOf, type Shelf } from './looks';
  import { deleteNamed } from './named-rules';

  const editing = useEditing();
  const { studio, drag } = editing;
  let query = $state('');
  let chosen = $state('');

  const entries = $derived(entriesFor(studio, editing.subject()));
  const shelves = $derived(
    (Object.keys(LOOKS) as Shelf[]).filter((it) => entries.some(({ shelf }) => shelf === it)),
  );

  /** A shelf goes when its last rule does. */
  const category = $derived(shelves.find((it) => it === chosen) ?? '');

  /** By name, and only if no name fits by what the rule does. */
  const found = $derived.by(() => {
    const words = query.toLowerCase().match(/\S+/g) ?? [];
    const shown = entries.filter(({ shelf }) => !category || shelf === category);
    const by = (key: 'label' | 'summary'): Entry[] =>
      shown.filter((entry) =>
        words.every((word) => ` ${entry[key].toLowerCase()}`.includes(` ${word}`)),
      );
    const matches = by('label').length > 0 ? by('label') : by('summary');
    return shelves.flatMap((shelf) => matches.filter((it) => it.shelf === shelf));
  });

  function add({ rule, placed, spare }: Entry, spot?: Spot): void {
    if (placed) editing.share(placed, spot);
    else if (spare) editing.restore(spare, spot);
    else editing.add(rule, spot);
    query = '';
  }

  function remove({ named, placed, spare }: Entry): void {
    if (named) void deleteNamed(studio.draft, named);
    if (placed) editing.discard(placed);
    if (spare) editing.discard(spare);
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    if (query && found[0]) add(found[0]);
  }
</script>

<section aria-label="Rule library">
  <form {onsubmit}>
    <SearchField label="Search rules" bind:value={query} />
    <select aria-label="Category" bind:value={() => category, (it) => (chosen = it)}>
      <option value="">All categories</option>
      {#each shelves as shelf (shelf)}<option value={shelf}>{LOOKS[shelf].label}</option>{/each}
    </select>
  </form>
  <div class="entries">
    {#each found as entry, index (entry.named ?? entry.placed ?? entry.spare ?? entry.label)}
      {const { label, summary, shelf, rule, named, placed, spare } = $derived(entry)}
      {#if index === 0 || found[index - 1]?.shelf !== shelf}
        <p class="shelf small soft">{LOOKS[shelf].label}</p>
      {/if}
      <div class="entry">
        <button
          type="button"
          class="add"
          aria-label={label}
          title={summary}
          onclick={() => add(entry)}
          onpointerdown={(event) => drag.press(event, { label, drop: (spot) => add(entry, spot) })}
        >
          <Glyph shelf={shelfOf(rule)} isLocal={shelf === LOCAL} />
          <span class="text">
            <strong class="truncate">{label}</strong>
            <span class="truncate small soft">{summary}</span>
          </span>
        </button>
        {#if named ?? placed ?? spare}
          <Button
            variant="quiet"
            icon={Trash}
            aria-label="Delete {label}"
            onclick={() => remove(entry)}
          />
        {/if}
      </div>
    {:else}
      <p class="shelf soft" role="status">No rule that can run here matches.</p>
    {/each}
  </div>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    height: 100%;
    background: var(--surface);
  }
  form {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(10rem, 1fr));
    gap: var(--space-2);
    padding: var(--space-3);
    border-bottom: var(--border);
  }
  .entries {
    padding: 0 var(--space-2) var(--space-3);
    overflow-y: auto;
    user-select: none;
  }
  .shelf {
    padding: var(--space-3) var(--space-2) var(--space-1);
    font-weight: 650;
  }
  .entry,
  .add {
    display: flex;
    align-items: center;
  }
  .add {
    flex: 1;
    gap: var(--space-1);
    min-width: 0;
    padding: 0.125rem var(--space-2) 0.125rem 0;
    border-radius: var(--radius);
    outline-offset: -3px;
    text-align: left;
  }
  .add:hover {
    background: var(--sunken);
  }
  .text {
    display: grid;
    line-height: 1.25;
  }
  strong {
    font-weight: 600;
  }
</style>
