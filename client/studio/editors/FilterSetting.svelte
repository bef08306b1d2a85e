<!-- @component A filter as rows of conditions, or as text where rows cannot say it. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { textAt, valueAt, type Key } from '#shared/draft/read';
  import type { Surroundings } from '#shared/publish/checker';
  import Button from '../../ui/Button.svelte';
  import Deferred from '../controls/Deferred.svelte';
  import Group from '../controls/Group.svelte';
  import { problemAt, settingId } from '../controls/setting';
  import { useStudio } from '../studio.svelte';
  import {
    blankRow,
    conditionsOf,
    filterFields,
    sourceOf,
    type Conditions,
    type Row,
  } from './filter-rows';
  import FilterRow from './FilterRow.svelte';
  import MatchCount from './MatchCount.svelte';
  import { codeEditor } from './on-demand';
  import { check } from './preview';
  import { variablesBefore } from './variables';

  interface Props {
    node: string;
    key: Key;
    label: string;
    help?: string;
    /** The name of the type whose documents it selects. */
    type: string;
    around: Surroundings;
  }

  let { node, key, label, help, type: typeName, around }: Props = $props();
  const studio = useStudio();
  const app = $derived(studio.review.app);
  const type = $derived(app.types.get(typeName));
  const source = $derived(textAt(studio.node(node), key));
  const situation = $derived({ app, around, variables: variablesBefore(studio.draft, node) });
  const asFilter = $derived({ ...situation, filtered: type });
  let prefersText = $state(false);

  /** Rows stay on the screen while a half-typed formula makes their text unreadable. */
  let written = $state.raw<Conditions>();
  const conditions = $derived.by(() => {
    if (!type) return undefined;
    return written && sourceOf(written, type) === source ? written : conditionsOf(source, type);
  });
  const rows = $derived(prefersText ? undefined : conditions?.rows);
  const problem = $derived(
    check(source, 'filter', asFilter).problems[0]?.message ?? problemAt(studio, node, key),
  );
  const isNeeded = $derived(!!problem && valueAt(studio.node(node), key) === undefined);

  function write(changes: Partial<Conditions>): void {
    if (!conditions || !type) return;
    written = { ...conditions, ...changes };
    studio.draft.set(node, key, sourceOf(written, type) || undefined);
  }

  function setRow(index: number, row: Row | undefined): void {
    write({ rows: rows?.toSpliced(index, 1, ...(row ? [row] : [])) });
  }

  function addRow(): void {
    const [first] = type ? filterFields(type) : [];
    if (first) setRow(rows?.length ?? 0, blankRow(first));
  }

  function writeText(text: string): void {
    prefersText = true;
    studio.draft.set(node, key, text || undefined);
  }
</script>

<Group {label} {help} setting={settingId(node, key)} problem={rows && problem}>
  {#if !type}
    <p class="soft">Choose a type first.</p>
  {:else}
    {#if rows}
      {#if rows.length > 1}
        <select
          aria-label="Match"
          value={conditions?.join}
          onchange={(event) => write({ join: event.currentTarget.value as Conditions['join'] })}
        >
          <option value="and">All of these are true</option>
          <option value="or">Any of these is true</option>
        </select>
      {/if}
      {#each rows as row, index (index)}
        <FilterRow
          label="Condition {index + 1}"
          {row}
          {type}
          {situation}
          onchange={(it) => setRow(index, it)}
        />
      {/each}
    {:else}
      <Deferred
        part={codeEditor}
        label="As text"
        mode="filter"
        value={source}
        situation={asFilter}
        {problem}
        lines={2}
        onchange={writeText}
      />
    {/if}
    <div class="cluster">
      {#if rows}
        <Button icon={Plus} onclick={addRow}>Add condition</Button>
        <Button variant="quiet" onclick={() => (prefersText = true)}>Edit as text</Button>
      {:else if conditions}
        <Button onclick={() => (prefersText = false)}>Edit as rows</Button>
      {/if}
      <!-- Where a filter is needed, selecting everything takes a decision. -->
      {#if isNeeded}
        <Button onclick={() => studio.draft.set(node, key, '')}>Select every document</Button>
      {/if}
    </div>
    {#if !problem}<MatchCount {source} {type} situation={asFilter} />{/if}
  {/if}
</Group>
