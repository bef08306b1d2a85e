<!-- @component The rules that can run in this place, to drag into the tree or add with a tap. -->
<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { JsonObject } from '#shared/draft/cells';
  import { labelIn, textAt } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import { ruleTypes } from '#shared/rules/registry';
  import { plural } from '../../language/language';
  import { translate } from '../../language/translate.svelte';
  import Button from '../../ui/Button.svelte';
  import SearchField from '../../ui/SearchField.svelte';
  import { nodesAt } from '../editors/nodes';
  import { blankRule, canRun } from './catalogue';
  import { prose } from './controls';
  import { useEditing } from './editing.svelte';
  import Glyph from './Glyph.svelte';
  import { LOOKS, shelfOf, type Shelf } from './looks';
  import { deleteNamed, usesOf } from './named-rules';

  interface Entry {
    readonly label: string;
    readonly summary: string;
    readonly rule: JsonObject;
    /** The id of a named rule. */
    readonly named?: string;
  }

  const builtIn: Entry[] = $derived(
    [...ruleTypes]
      .filter(([name]) => name !== 'namedRule')
      .map(([name, { label, summary }]) => ({
        label: translate(label),
        summary: prose(summary),
        rule: blankRule(name),
      })),
  );

  const editing = useEditing();
  const { studio, drag } = editing;
  let query = $state('');
  let category = $state('');

  const entries: Entry[] = $derived.by(() => {
    const { node, tree } = editing.subject();
    const named = nodesAt(studio.file, 'namedRules')
      .filter((it) => idOf(it) !== node && canRun(it, tree.place))
      .map((it) => ({
        label: labelIn(it),
        summary: plural(usesOf(studio.file, it.name).length, '# use', '# uses'),
        rule: { rule: 'namedRule', name: textAt(it, 'name') },
        named: idOf(it),
      }));
    return [...named, ...builtIn.filter(({ rule }) => canRun(rule, tree.place))];
  });
  const shelves = $derived(
    (Object.keys(LOOKS) as Shelf[]).filter((it) =>
      entries.some(({ rule }) => shelfOf(rule) === it),
    ),
  );

  /** By name, and only if no name fits by what the rule does. */
  const found = $derived.by(() => {
    const words = query.toLowerCase().match(/\S+/g) ?? [];
    const shown = entries.filter(({ rule }) => !category || shelfOf(rule) === category);
    const by = (key: 'label' | 'summary'): Entry[] =>
      shown.filter((entry) =>
        words.every((word) => ` ${entry[key].toLowerCase()}`.includes(` ${word}`)),
      );
    const matches = by('label').length > 0 ? by('label') : by('summary');
    return shelves.flatMap((shelf) => matches.filter(({ rule }) => shelfOf(rule) === shelf));
  });

  function add({ rule }: Entry): void {
    editing.add(rule);
    query = '';
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    if (query && found[0]) add(found[0]);
  }
</script>

<section aria-label="Rule library">
  <form {onsubmit}>
    <SearchField label="Search rules" bind:value={query} />
    <select aria-label="Category" bind:value={category}>
      <option value="">All categories</option>
      {#each shelves as shelf (shelf)}<option value={shelf}>{LOOKS[shelf].label}</option>{/each}
    </select>
  </form>
  <div class="entries">
    {#each found as entry, index (entry.named ?? entry.label)}
      {const { label, summary, rule, named } = $derived(entry)}
      {#if index === 0 || shelfOf(found[index - 1]?.rule ?? {}) !== shelfOf(rule)}
        <p class="shelf small soft">{LOOKS[shelfOf(rule)].label}</p>
      {/if}
      <div class="entry">
        <button
          type="button"
          class="add"
          aria-label={label}
          title={summary}
          onclick={() => add(entry)}
          onpointerdown={(event) =>
            drag.press(event, { label, drop: (spot) => editing.add(rule, spot) })}
        >
          <Glyph shelf={shelfOf(rule)} />
          <span class="text">
            <strong class="truncate">{label}</strong>
            <span class="truncate small soft">{summary}</span>
          </span>
        </button>
        {#if named}
          <Button
            variant="quiet"
            icon={Trash}
            aria-label="Delete {label}"
            onclick={() => deleteNamed(studio.draft, named)}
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
